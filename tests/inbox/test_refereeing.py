"""A game that a referee runs from his mail client alone, over Dovecot and the real daemon."""

import re

from tests.club import OPEN_GROUND, files_of, report_of, words
from tests.daemon.club import Club, Daemon, pbem
from tests.rig import GERMAN, JUDGE, REFEREE, RUSSIAN, STRANGER, letter, reply


def test_force_roll_back_move_replace_end_and_verify(dovecot, tmp_path):
    club = Club(dovecot, tmp_path)

    def answer(address, subject, text):
        dovecot.post(reply(club.wait_for(address, subject), text))

    with Daemon(club.config):
        new = f"new ford german={GERMAN} russian={RUSSIAN}"
        dovecot.post(letter(REFEREE, JUDGE, "A game", new, {"copse.yaml": OPEN_GROUND}))
        answer(REFEREE, "confirm new", "confirm")
        for player in (GERMAN, RUSSIAN):
            answer(player, "Invitation", "accept")
        answer(GERMAN, "Opening", "pz2: move B3")
        club.wait_for(GERMAN, "orders received")
        answer(REFEREE, "Opening", "process 1")
        club.wait_for(RUSSIAN, "Turn 1 report")
        answer(REFEREE, "Turn 1 report", "rollback 1 reroll\nmove gun1 F2")
        moved = report_of(club.wait_for(RUSSIAN, "position has changed"))
        assert (moved["units"][0]["id"], moved["units"][0]["hex"]) == ("gun1", "F2")
        answer(REFEREE, "Done", f"replace russian {STRANGER}")
        answer(REFEREE, "confirm replace", "confirm")
        answer(STRANGER, "You take over", "ready")
        answer(GERMAN, "rolled back", "ready")
        answer(REFEREE, "Turn 1 report, revision 2", "end")
        answer(REFEREE, "confirm end", "confirm")
        last = [club.wait_for(address, "Game over") for address in (GERMAN, STRANGER, REFEREE)]

    assert not club.mails(RUSSIAN, "revision 2|Game over")
    record = tmp_path / "record.json"
    record.write_bytes(files_of(last[0])["ford-record.json"])
    (hash,) = re.findall("[0-9a-f]{64}", words(club.wait_for(GERMAN, "Opening")))
    verified = pbem("verify", record, "--hash", hash)
    assert verified.returncode == 0, verified.stderr
    for act in ("turn 1 run", "rollback 1 reroll", "move gun1 F2", "to a new player", ": end"):
        assert act in verified.stdout
    record.write_text(record.read_text().replace("gun1 is in F2", "gun1 is in F3", 1))
    tampered = pbem("verify", record)
    assert tampered.returncode == 1 and "gun1 is in F3" in tampered.stderr
