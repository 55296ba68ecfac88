from django.urls import path

from tables.accounts.views import accounts, avatars, devices, first_admin, passkeys, personal_data, tokens, two_step

urlpatterns = [
    path("signup/", accounts.sign_up, name="signup"),
    path("login/", accounts.log_in, name="login"),
    path("login/code/", accounts.log_in_with_code, name="login_code"),
    path("login/passkey/", passkeys.log_in, name="passkey_login"),
    path("reset/<slug:secret>/", accounts.reset_password, name="reset_password"),
    path("logout/", accounts.log_out, name="logout"),
    path("account/", accounts.account, name="account"),
    path("account/avatar/", avatars.choose, name="avatar"),
    path("account/password/", accounts.change_password, name="change_password"),
    path("account/two-step/", two_step.manage, name="two_step"),
    path("account/passkeys/", passkeys.manage, name="passkeys"),
    path("account/passkeys/add/", passkeys.add, name="add_passkey"),
    path("account/passkeys/<int:passkey_id>/remove/", passkeys.remove, name="remove_passkey"),
    path("account/data/", personal_data.download, name="my_data"),
    path("account/delete/", personal_data.delete_account, name="delete_account"),
    path("account/tokens/", tokens.manage, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("account/device/", devices.offer, name="device_offer"),
    path("device/<slug:token>/", devices.accept, name="device_link"),
    path("setup/<str:token>/", first_admin.setup, name="setup"),
]
