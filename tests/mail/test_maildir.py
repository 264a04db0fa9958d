import asyncio
from pathlib import Path

from pbem.mail.maildir import MaildirReceiver, deliver, folder, mails
from tests.rig import JUDGE


def test_a_file_that_may_not_be_read_stops_no_other(tmp_path, monkeypatch, caplog):
    async def fetched():
        return [mail.raw async for mail in receiver.fetch()]

    def guarded(path, *arguments):  # a file's mode would not stop root
        if path == locked:
            raise PermissionError
        return open(path, *arguments)  # noqa: PTH123

    receiver = MaildirReceiver(tmp_path, JUDGE)
    deliver(tmp_path, JUDGE, b"locked")
    [locked] = mails(folder(tmp_path, JUDGE))
    deliver(tmp_path, JUDGE, b"open")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", guarded)
        assert [asyncio.run(fetched()) for _ in range(2)] == [[b"open"], []]
    assert caplog.text.count("may not be read") == 1
    assert asyncio.run(fetched()) == [b"locked"]
