from django.urls import path

from tables.histories.views import my_hands, profile, replayer, shares

urlpatterns = [
    path("hands/", my_hands.my_hands, name="my_hands"),
    path("hands/download/", my_hands.download, name="download_hands"),
    path("hands/links/", shares.my_links, name="my_links"),
    path("hands/links/<slug:key>/revoke/", shares.revoke, name="revoke_link"),
    path("hands/table/<int:table>/<int:number>/", replayer.by_number, name="hand_at_table"),
    path("hands/<int:pk>/", replayer.own_replay, name="replay"),
    path("hands/<int:pk>/equity/<int:street>/", replayer.own_equity),
    path("hands/<int:pk>/share/", shares.share, name="share_hand"),
    path("s/<slug:key>/", replayer.shared_replay, name="shared_hand"),
    path("s/<slug:key>/equity/<int:street>/", replayer.shared_equity),
    path("players/<int:pk>/", profile.profile, name="profile"),
]
