"""Stands in for `tailscale` and `cloudflared`: `python stand_in.py FOLDER PROGRAM ARGUMENT...`.

It prints what those programs print, and contacts no service. FOLDER/PROGRAM.json says how it behaves. Where it
succeeds it becomes Caddy, a real TLS proxy on loopback, or it only waits if it was given no proxy.
"""

import json
import os
import secrets
import signal
import sys
import time
from pathlib import Path

TAILSCALE_NAME = "kitchen.tail1234.ts.net"
VISITOR = "203.0.113.7"  # The address that every visitor seems to have.
ENABLE_LINK = "https://login.tailscale.com/f/funnel?node=nTEST"

# What `tailscale funnel` prints, and its exit status. With None it goes on waiting.
FUNNEL_REFUSALS = {
    "waits for funnel": (f"\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n\n    {ENABLE_LINK}\n", None),
    "no funnel": ('Funnel not available; "funnel" node attribute not set.', 1),
    "no https": ("Funnel not available; HTTPS must be enabled. See https://tailscale.com/s/https.", 1),
    "not operator": ("sending serve config: Access denied: serve config denied", 1),
    "port taken": ("foreground already exists under this port", 1),
    "unforeseen": ("something unforeseen", 1),
}
STATES = {"logged out": "NeedsLogin", "stopped": "Stopped", "unapproved": "NeedsMachineAuth"}


def tailscale(arguments, plan):
    mood = plan["mood"]
    if mood == "no daemon":
        sys.exit("failed to connect to local tailscaled; it doesn't appear to be running")
    match arguments:
        case ["status", "--json"]:
            name = "" if mood in STATES else f"{TAILSCALE_NAME}."
            print(json.dumps({"BackendState": STATES.get(mood, "Running"), "Self": {"DNSName": name}}))
        case ["funnel", _] if mood in FUNNEL_REFUSALS:
            words, status = FUNNEL_REFUSALS[mood]
            print(words, file=sys.stderr if status else sys.stdout, flush=True)
            sys.exit(status or signal.pause())
        case ["funnel", target]:
            print(f"Available on the internet:\n\nhttps://{TAILSCALE_NAME}/\n|-- proxy {target}\n")
            print("Press Ctrl+C to exit.", flush=True)
            carry(plan, TAILSCALE_NAME, target, VISITOR)
        case _:
            sys.exit(f"unexpected arguments: {arguments}")


def cloudflared(arguments, plan):
    def log(text):
        print(f"2026-01-01T20:00:00Z {text}", file=sys.stderr, flush=True)

    log("INF Requesting new quick Tunnel on trycloudflare.com...")
    if plan["mood"] == "offline":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    name = f"calm-river-{secrets.token_hex(3)}.trycloudflare.com"
    log("INF |  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
    log(f"INF |  https://{name}  |")
    if plan["mood"] == "blocked":
        log('ERR Failed to dial a quic connection error="failed to dial to edge with quic: timeout" connIndex=0')
    else:
        log("INF Registered tunnel connection connIndex=0 protocol=quic")
    if plan["mood"] == "dropped":
        time.sleep(1)
        log('ERR Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0')
    # Cloudflare keeps what the visitor sent in X-Forwarded-For, and adds their address at the end.
    carry(plan, name, arguments[arguments.index("--url") + 1], f"{{header.X-Forwarded-For}},{VISITOR}")


def carry(plan, name, target, forwarded_for):
    if not (proxy := plan["proxy"]):
        signal.pause()
    site = f"https://{name}:{proxy['port']} {{\ntls internal\nreverse_proxy {target} {{\n"
    config = folder / "Caddyfile"
    config.write_text(f"{proxy['options']}}}\n{site}header_up X-Forwarded-For {forwarded_for}\n}}\n}}\n")
    os.execve(proxy["caddy"], [proxy["caddy"], "run", "--config", config], {"HOME": str(folder)})


if __name__ == "__main__":
    folder, program, arguments = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
    with (folder / "calls").open("a") as calls:
        print(program, *arguments, file=calls)
    plan = json.loads((folder / f"{program}.json").read_text())
    {"tailscale": tailscale, "cloudflared": cloudflared}[program](arguments, plan)
