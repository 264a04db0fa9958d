"""An OAuth 2 provider that checks PKCE, and rotates refresh tokens as Microsoft does."""

import base64
import hashlib
import json
import secrets
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit


class Provider(ThreadingHTTPServer):
    def __init__(self, user):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.user = user
        self.lifetime = 3600
        self.codes = {}
        self.live_tokens = set()
        self.refresh_token = None
        self.refreshes = 0
        self.rotates = True  # Google does not

    def grant(self, form):
        if form["grant_type"] == "refresh_token":
            self.refreshes += 1
            good = form["refresh_token"] == self.refresh_token
        else:
            digest = hashlib.sha256(form["code_verifier"].encode()).digest()
            challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
            good = self.codes.pop(form["code"], None) == (challenge, form["redirect_uri"])
        if not (form.get("client_id") and form.get("scope")):
            return 400, {"error": "invalid_request"}
        if not good:
            return 400, {"error": "invalid_grant", "error_description": "It has been revoked."}
        if self.refreshes and not self.rotates:
            self.live_tokens.add(access := secrets.token_hex())
            return 200, {"token_type": "Bearer", "access_token": access, "expires_in": 1}
        access, self.refresh_token = secrets.token_hex(), secrets.token_hex()
        self.live_tokens.add(access)
        return 200, {
            "token_type": "Bearer",
            "access_token": access,
            "refresh_token": self.refresh_token,
            "expires_in": self.lifetime,
        }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        if url.path == "/authorize":
            code = secrets.token_hex()
            self.server.codes[code] = (query["code_challenge"], query["redirect_uri"])
            back = urlencode({"code": code, "state": query["state"]})
            self.answer(302, {}, Location=f"{query['redirect_uri']}?{back}")
        elif query["access_token"] in self.server.live_tokens:  # Dovecot asks
            self.answer(200, {"email": self.server.user})
        else:
            self.answer(401, {"error": "invalid_token"})

    def do_POST(self):
        form = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.answer(*self.server.grant(dict(parse_qsl(form))))

    def answer(self, status, content, **headers):
        body = json.dumps(content).encode()
        self.send_response(status)
        headers |= {"Content-Type": "application/json", "Content-Length": len(body)}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
