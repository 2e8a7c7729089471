"""Where a connection comes from, for the limits on each address."""

from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from ...core.errors import InputError, quoted

Network = IPv4Network | IPv6Network

# The origin of the operator's own programs, and of a proxy that does not say whom it speaks for. It has no limits.
OPERATOR = ""
_UNREADABLE = "unknown"
_THIS_MACHINE = ip_address("127.0.0.1"), ip_address("::1")
_HOUSEHOLD_BITS = 56  # an IPv6 customer is commonly given this prefix, and may use any address under it


def parse_proxy(text: str) -> Network:
    try:
        return ip_network(text.strip(), strict=False)
    except ValueError:
        raise InputError(
            f"a proxy is given by its address or network, such as 127.0.0.1 or 10.0.0.0/24, not {quoted(text)}"
        ) from None


def origin_of(peer: str, own: str, forwarded: Iterable[str], proxies: Sequence[Network]) -> str:
    """Whose share a connection counts towards: an IPv4 address, an IPv6 prefix, or OPERATOR.

    `peer` and `own` are the socket's two ends, and `forwarded` its X-Forwarded-For headers. Each proxy adds to the
    end of that list, so it is read from the end, and only as far as the `proxies` that are trusted wrote it.
    """
    hops = [hop for header in forwarded for hop in header.split(",")]
    try:
        address = _read(peer)
        while any(address in proxy for proxy in proxies):
            if not hops:
                return OPERATOR
            address = _read(hops.pop())
        if address in (*_THIS_MACHINE, _read(own)):
            return OPERATOR
    except ValueError:
        return _UNREADABLE
    return str(
        address if address.version == 4 else IPv6Network((int(address), _HOUSEHOLD_BITS), strict=False)
    )


def _read(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.strip())
    return getattr(address, "ipv4_mapped", None) or address
