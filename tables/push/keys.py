"""The key with which the site proves to a push service that it is the site that the browser subscribed to."""

import base64

from tables.models import PushKey


def site_key() -> PushKey:
    """The key is made when the first player asks for notifications."""
    return PushKey.objects.first() or PushKey.objects.get_or_create(pk=1, defaults=_new_key())[0]


def _new_key() -> dict[str, str]:
    # The imports are here because a web process needs them only once in a site's life.
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

    private = ec.generate_private_key(ec.SECP256R1())
    public = private.public_key()
    point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return {
        "private_pem": private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
        "public_pem": public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode(),
        "for_browsers": base64.urlsafe_b64encode(point).decode().rstrip("="),
    }
