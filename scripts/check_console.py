"""Checks that a `decisis` command serves the console: `check_console.py COMMAND [absent]`."""

import json
import re
import subprocess
import sys
import tempfile

import httpx


def check_served(client: httpx.Client) -> None:
    page = client.get("/").raise_for_status()
    files = re.findall(r'(?:src|href)="\./([^"]+)"', page.text)
    if not any(name.endswith(".js") for name in files):
        sys.exit("The console's page names no script.")
    for name in files:
        client.get(name).raise_for_status()
    print(f"The console is served: {', '.join(files)}")


def check_absent(client: httpx.Client, announced: str) -> None:
    client.get("/v1/openapi.json").raise_for_status()
    if not all("make console" in text for text in (announced, client.get("/").text)):
        sys.exit("The server does not say how to get the console.")
    print("The API is served, and the server says how to get the console.")


def main(command: str, absent: str = "") -> None:
    with tempfile.TemporaryDirectory() as data, tempfile.NamedTemporaryFile("w+") as log:
        serve = [command, "serve", "--json", "--port", "0", "--workers", "1", "--data", data]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=log, text=True) as server:
            try:
                with httpx.Client(base_url=_announced_url(server), trust_env=False) as client:
                    if absent:
                        log.seek(0)
                        check_absent(client, log.read())
                    else:
                        check_served(client)
            finally:
                server.terminate()


def _announced_url(server: "subprocess.Popen[str]") -> str:
    text = ""
    for line in server.stdout or ():
        text += line
        if text.rstrip().endswith("}"):
            return str(json.loads(text)["url"])
    sys.exit("The server did not start.")


if __name__ == "__main__":
    main(*sys.argv[1:])
