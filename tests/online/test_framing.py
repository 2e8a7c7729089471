"""However a client's WebSocket frames are cut up, the server reads the same messages."""

import socket

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from support.servers import greeted, serving
from tetrarium.online.protocol.messages import Enter, Outside, Pulse, RoomForm, encode, read_news
from tetrarium.online.server.framing import framed


def frame(data, opcode=Opcode.BINARY, fin=True, mask=True):
    return Frame(opcode, data, fin).serialize(mask=mask)


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_message_is_framed_as_the_library_would(size):
    assert framed(bytes(size)) == frame(bytes(size), mask=False)


def test_whole_fragmented_and_long_messages_arrive_in_order_in_reads_of_any_size():
    first, second, third = (encode(Pulse(number)) for number in range(3))
    stream = b"".join(
        (
            frame(first),
            frame(b"", fin=False),
            frame(second[:3], Opcode.CONT, fin=False),
            frame(b"", Opcode.PING),
            frame(second[3:], Opcode.CONT),
            *(frame(encode(Enter("den", room_form=RoomForm("x", pack="#" * size)))) for size in (200, 5000)),
            frame(third),
        )
    )
    expected = [Pulse(0), Pulse(1), Outside, Outside, Pulse(2)]
    with serving() as server:
        for size in (1, 7, len(stream)):
            with greeted(server.url, "ana") as connection:
                connection.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                for start in range(0, len(stream), size):
                    connection.socket.sendall(stream[start : start + size])
                answers = [read_news(connection.recv(10)) for _ in range(5)]
                assert [Outside if isinstance(each, Outside) else each for each in answers] == expected


def test_frames_that_break_the_standard_close_the_connection():
    pulse = encode(Pulse(0))
    with serving() as server:
        for stream, cause in (
            (frame(pulse, mask=False), "masking"),
            (frame(b"", fin=False) + frame(pulse), "continuation"),
            (b"\x82\xff" + (2**62).to_bytes(8) + b"mask", "too big"),
        ):
            with greeted(server.url, "ana") as connection:
                connection.socket.sendall(stream)
                with pytest.raises(ConnectionClosed, match=cause):
                    connection.recv(10)
