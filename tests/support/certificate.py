"""A self-signed certificate for loopback."""

import subprocess

from tests.support.waiting import program


def certify(folder):
    openssl = program("openssl", install="apt-get install openssl")
    request = (
        "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem "
        "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([openssl, *request.split()], cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"
