"""A push service on loopback. It checks the VAPID token, and decrypts each message as RFC 8291 tells a browser to."""

import base64
import hmac
import json
import os
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def text_of(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


class Device:
    def __init__(self, host, path, site_key):
        self.host, self.site_key = host, site_key
        self.private, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.fields = {
            "endpoint": f"https://{host}{path}",
            "p256dh": text_of(self.public),
            "auth": text_of(self.secret),
        }
        self.status, self.received = 201, []
        self.may_answer = threading.Event()
        self.may_answer.set()

    def receive(self, headers, body):
        token = headers["Authorization"].removeprefix("vapid t=").removesuffix(f", k={self.site_key}")
        signer = point(base64.urlsafe_b64decode(self.site_key + "="))
        jwt.decode(token, signer, ["ES256"], {"require": ["exp", "sub"]}, audience=f"https://{self.host}")
        assert headers["Content-Encoding"] == "aes128gcm"
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.private.exchange(ec.ECDH(), point(sender))
        secret = hkdf(self.secret, shared, b"WebPush: info\0" + self.public + sender, 32)
        key = hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        plain = AESGCM(key).decrypt(hkdf(salt, secret, b"Content-Encoding: nonce\0", 12), sealed, None)
        self.received.append(json.loads(plain.removesuffix(b"\2")) | {"ttl": int(headers["TTL"])})

    @property
    def titles(self):
        return [message["title"] for message in self.received]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.paths.append(self.path)
        device = self.server.devices[self.path]
        device.receive(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        device.may_answer.wait(60)
        self.send_response(device.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


class MockService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.devices, self.paths = {}, []

    def connect(self, _host):
        """Stands in for the sender's connection, so that whatever host it asks for, it reaches only this server."""
        return HTTPConnection(*self.server_address, timeout=60)

    def subscribe(self, client, host="fcm.googleapis.com"):
        path = f"/send/secret-{len(self.devices)}"
        device = self.devices[path] = Device(host, path, client.get("/notifications/key/").json()["key"])
        assert client.post("/notifications/on/", device.fields).status_code == 204
        return device
