"""Small real images."""

import base64
import struct
import zlib


def write_png(path, red):
    """Write a square of one colour, and return it in base64."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head, rows = struct.pack(">IIBBBBB", 40, 40, 8, 2, 0, 0, 0), (b"\0" + bytes([red, 0, 0]) * 40) * 40
    chunks = chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)
    return base64.b64encode(path.read_bytes()).decode()
