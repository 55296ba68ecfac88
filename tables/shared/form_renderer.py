"""Gives `{{ form }}` and `{{ field.as_field_group }}` the site's look."""

from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    form_template_name = "shared/forms/form.html"
    field_template_name = "shared/forms/field.html"
