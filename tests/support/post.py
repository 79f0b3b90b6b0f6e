"""A mail server and a stand-in for Discord and Slack, both on loopback."""

import asyncio
import email
import email.policy
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.smtp import SMTP, AuthResult

TOKEN = "WebhookSecret0123456789abcdefghij"
PASSWORD = "mail%41 secret/@"
ADDRESSES = {
    "discord": f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}",
    "slack": f"https://hooks.slack.com/services/T0001AAAA/B0001BBBB/{TOKEN}",
}


class Mailbox:
    """Wants a sign-in. `reply` is its answer to a message, which it keeps only if that is a 250."""

    def __init__(self):
        self.mails, self.reply, self._loop = [], "250 OK", asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(self._loop.create_server(self._session, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    @property
    def env(self):
        smtp = {"HOST": "127.0.0.1", "PORT": str(self.port), "SECURITY": "none", "USER": "site", "PASSWORD": PASSWORD}
        return {f"SANDTABLE_SMTP_{name}": value for name, value in smtp.items()} | {
            "SANDTABLE_MAIL_FROM": "umpire@example.org",
            # apprise would read every trusted certificate for each mail, even in plain text.
            "SSL_CERT_FILE": os.devnull,
        }

    def _session(self):
        def check(server, session, envelope, mechanism, given):
            return AuthResult(success=given.password == PASSWORD.encode(), handled=False)

        return SMTP(self, hostname="localhost", loop=self._loop, authenticator=check, auth_require_tls=False)

    async def handle_DATA(self, server, session, envelope):
        if self.reply.startswith("250"):
            mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
            mail.recipients, mail.text = envelope.rcpt_tos, mail.get_content().replace("\r\n", "\n")
            self.mails.append(mail)
        return self.reply

    def close(self):
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._server.close()
        self._loop.close()


class Hooks:
    """`posts` holds each path with its JSON. `meanwhile` runs while the sender waits; a `status` of None hangs up."""

    def __init__(self):
        self.posts, self.status, self.headers, self.meanwhile = [], 200, {}, lambda: None
        hooks = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                hooks.posts.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
                hooks.meanwhile()
                if hooks.status is None:
                    return
                self.send_response(hooks.status)
                for name, value in (hooks.headers | {"Content-Length": "2"}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(b"ok")

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def env(self):
        return {
            "SANDTABLE_NOTICE_SERVICES": "email, discord, slack",
            "SANDTABLE_DISCORD_URL": f"{self.url}/discord",
            "SANDTABLE_SLACK_URL": f"{self.url}/slack",
            "no_proxy": "127.0.0.1",
        }

    @property
    def said(self):
        """Discord's messages."""
        return [body["content"] for _, body in self.posts if "content" in body]

    def close(self):
        self._server.shutdown()
        self._server.server_close()
