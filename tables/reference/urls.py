from django.urls import path

from tables.reference.views import calculator, rules

urlpatterns = [
    path("odds/", calculator.calculator, name="odds"),
    path("rules/", rules.rules, name="rules"),
]
