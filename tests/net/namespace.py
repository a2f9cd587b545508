"""A network with no way out. Whatever opens a socket is started inside one."""

import contextlib
import shutil
import subprocess

import pytest

_SET_UP = """
ip link set lo up
nft add table inet lossy
nft add chain inet lossy in '{ type filter hook input priority 0; }'
echo ready
exec cat
"""


class Namespace:
    def __init__(self, holder):
        self.prefix = ["nsenter", "--target", str(holder.pid), "--user", "--net", "--preserve-credentials"]

    def run(self, *command):
        subprocess.run([*self.prefix, *command], check=True)

    def lose(self, percent):
        """Of all datagrams, from now on."""
        rule = f"meta l4proto udp numgen random mod 101 lt {round(1.01 * percent)} drop"
        rule = "meta l4proto udp drop" if percent == 100 else rule
        self.run("nft", f"flush chain inet lossy in; add rule inet lossy in {rule}")


@contextlib.contextmanager
def fresh_namespace():
    if not all(map(shutil.which, ["unshare", "nsenter", "ip", "nft"])):
        pytest.skip("needs Linux, with: sudo apt-get install iproute2 nftables")
    command = ["unshare", "--map-root-user", "--net", "sh", "-ec", _SET_UP]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        if holder.stdout.readline() != "ready\n":
            pytest.skip("this user may not make a network namespace")
        yield Namespace(holder)
