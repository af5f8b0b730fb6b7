"""The transport of the scripted GitHub: HTTP, and GraphQL on GitHub's published schema."""

import json
from functools import cache
from http.server import BaseHTTPRequestHandler

import graphql

from tests.lab import parts

PAGE = 3


@cache
def schema():
    return graphql.build_schema(parts.github_schema().read_text(), assume_valid=True, no_location=True)


@cache
def parse(query):
    document = graphql.parse(query)
    assert not (errors := graphql.validate(schema(), document)), errors
    return document


class Denied(Exception):
    """An error that GitHub gives on purpose: its type, and its message."""


def resolve(source, info, **arguments):
    value = source[info.field_name]
    return value(**arguments) if callable(value) else value


def connection(items, **more):
    def read(first=None, last=None, after=None):
        assert 1 <= (first or last) <= 100
        end = (start := int(after or 0)) + min(first or last, PAGE)
        return {"nodes": items[start:end], "pageInfo": {"hasNextPage": end < len(items), "endCursor": str(end)}} | more

    return read


class Handler(BaseHTTPRequestHandler):
    def read_body(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        while self.headers["Transfer-Encoding"] == "chunked":
            size = int(self.rfile.readline(), 16)
            body += self.rfile.read(size + 2)[:-2]
            if not size:
                break
        return body

    def do_GET(self):
        site, body = self.server.site, self.read_body()
        site.requests.append(f"{self.command} {self.headers['Host']}{self.path}")
        failure = site.failure or site.fail_if(body.decode())
        status, headers, *said = failure or (200, {})
        with site.lock:
            try:
                answer = json.dumps(*said or [{}]).encode() if failure else site.answer(self.path, body)
            except Exception as error:
                site.faults.append(repr(error))
                status, answer = 500, b"{}"
        self.send_response(status)
        kind = "application/json" if body or status != 200 else "text/plain"
        for name, value in (headers | {"Content-Length": len(answer), "Content-Type": kind}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer)

    do_POST = do_GET

    def log_message(self, *_):
        pass
