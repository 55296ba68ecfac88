"""A device with one passkey, for tests that have no browser."""

import hashlib
import json
import secrets

import cbor2
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from webauthn.helpers import bytes_to_base64url as text

PRESENT, VERIFIED, HAS_KEY = 0x01, 0x04, 0x40


class Authenticator:
    def __init__(self, origin="https://testserver"):
        self.key, self.id = Ed25519PrivateKey.generate(), secrets.token_bytes(16)
        self.origin, self.flags = origin, PRESENT | VERIFIED

    def add(self, client, **fields):
        return self._exchange(client, "/account/passkeys/add/", self.create, fields)

    def log_in(self, client, **fields):
        return self._exchange(client, "/login/passkey/", self.get, fields)

    def create(self, options):
        key = cbor2.dumps({1: 1, 3: -8, -1: 6, -2: self.key.public_key().public_bytes_raw()})
        data = self._data(options["rp"]["id"], HAS_KEY) + bytes(16) + len(self.id).to_bytes(2) + self.id + key
        attestation = cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data})
        return self._credential(clientDataJSON=self._client_data("create", options), attestationObject=attestation)

    def get(self, options):
        client_data, data = self._client_data("get", options), self._data(options["rpId"])
        signature = self.key.sign(data + hashlib.sha256(client_data).digest())
        return self._credential(clientDataJSON=client_data, authenticatorData=data, signature=signature)

    def _exchange(self, client, url, answer, fields):
        options = client.post(url, fields, secure=True)
        if options.status_code != 200:
            return options.json()
        return client.post(url, fields | {"credential": answer(options.json())}, secure=True).json()

    def _data(self, host, flags=0):
        return hashlib.sha256(host.encode()).digest() + bytes([self.flags | flags]) + bytes(4)

    def _client_data(self, kind, options):
        return json.dumps(
            {"type": f"webauthn.{kind}", "challenge": options["challenge"], "origin": self.origin}
        ).encode()

    def _credential(self, **parts):
        response = {name: text(part) for name, part in parts.items()}
        return json.dumps({"id": text(self.id), "rawId": text(self.id), "type": "public-key", "response": response})
