"""Which of this computer's addresses `--share` gives first."""

import ifaddr
import pytest

from revels.web import addresses, default_route

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
docker0\t000011AC\t00000000\t0001\t0\t0\t0\t0000FFFF\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t0101A8C0\t0003\t0\t0\t100\t00000000\t0\t0\t0
"""
WINDOWS = """IPv4-Routentabelle
Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0   Auf Verbindung     192.168.56.1    281
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.23     35
Ständige Routen:
          0.0.0.0          0.0.0.0      192.168.7.1  Standard
          0.0.0.0          0.0.0.0      192.168.8.1       1
"""
MACOS = "   route to: default\ndestination: default\n    gateway: 10.0.0.1\n  interface: en0\n"


@pytest.mark.parametrize(
    ("read", "table", "adapter"),
    [
        (default_route.from_linux, LINUX, "eth0"),
        (default_route.from_windows, WINDOWS, "10.0.0.23"),
        (default_route.from_bsd, MACOS, "en0"),
    ],
)
def test_the_default_route_is_read_from_each_systems_table(read, table, adapter):
    assert read(table) == adapter
    assert read(table.splitlines()[0]) is None


@pytest.mark.parametrize(
    ("default", "order"),
    [
        ("10.0.0.23", ["10.0.0.23", "192.168.1.5", "172.20.0.1", "192.168.56.1"]),
        ("{wsl}", ["172.20.0.1", "10.0.0.23", "192.168.1.5", "192.168.56.1"]),
        (None, ["10.0.0.23", "192.168.1.5", "172.20.0.1", "192.168.56.1"]),
    ],
)
def test_the_default_routes_address_comes_first_and_virtual_ones_last(monkeypatch, default, order):
    adapters = [
        ifaddr.Adapter(name, description, [ifaddr.IP(address, 24, description)])
        for name, description, address in [
            ("{box}", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
            ("{wsl}", "Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
            ("{wire}", "Realtek PCIe GbE Family Controller", "192.168.1.5"),
            ("{wifi}", "Intel(R) Wi-Fi 6 AX201", "10.0.0.23"),
            ("{loop}", "Software Loopback Interface 1", "127.0.0.1"),
            ("{blue}", "Bluetooth Device", "169.254.3.4"),
        ]
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "default_adapter", lambda: default)
    assert addresses.network_addresses() == order
