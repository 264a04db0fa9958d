"""The least that any referee must do: wait in IDLE, fetch a mail, and send two that lie ready.

python -m benchmarks.bare_bot IMAP_PORT SMTP_PORT CA_FILE FOLDER
"""

import asyncio
import ssl
import sys
from pathlib import Path

import aioimaplib
import aiosmtplib

from tests.rig.system import HOST, JUDGE, PASSWORD


async def serve(imap_port, smtp_port, ca_file, folder):
    """Each file in the folder is a mail, named for its recipient."""
    tls = ssl.create_default_context(cafile=ca_file)
    imap = aioimaplib.IMAP4_SSL(HOST, int(imap_port), ssl_context=tls)
    await imap.wait_hello_from_server()
    await imap.login(JUDGE, PASSWORD)
    await imap.select()
    smtp = aiosmtplib.SMTP(hostname=HOST, port=int(smtp_port), start_tls=True, tls_context=tls)
    await smtp.connect()
    await smtp.login(JUDGE, PASSWORD)
    print("Ready.", flush=True)
    while True:
        idle = await imap.idle_start()
        while not any(b"EXISTS" in line for line in await imap.wait_server_push()):
            pass
        imap.idle_done()
        await idle
        await imap.fetch("*", "(BODY.PEEK[])")
        for path in Path(folder).iterdir():
            await smtp.sendmail(JUDGE, [path.name], path.read_bytes())


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
