"""Rule 8.1 at the desk: what a side has not seen changes no byte of its mail or its archive."""

import re

from pbem.game.archive import write_site
from pbem.game.keys import CODE, KEY, TOKEN
from tests.club import ANN, BORIS, EVE, REF, SCENARIO, Club, files_of, words

SEAL = r"\b[0-9a-f]{48}\b"  # salted anew for each game, and so as random as a key
SECRET = re.compile("|".join([KEY.pattern, TOKEN.pattern, CODE.pattern, SEAL, r"<\S+@rig\.test>"]))
OTHER = SCENARIO.replace("tank7: {type: t-34c, at: F3}", "lorry: {type: truck, at: F2}")
HEADERS = ("From", "To", "Subject", "Date", "Message-ID", "In-Reply-To", "References")


def received(mail):
    texts = [str(mail[name]) for name in HEADERS]
    texts += [mail.get_body((kind,)).get_content() for kind in ("plain", "html")]
    texts += [name + data.decode("latin-1") for name, data in files_of(mail).items()]
    return [SECRET.sub("", text) for text in texts]


def anns_game(folder, scenario, unseen):
    club = Club(folder / "data")
    unseen(club, "before")
    club.start(scenario=scenario)
    unseen(club, "first")
    for text in ("status", "pz1: move Z9", "gun1: move B1", "pz1: move B1", "history", "resend"):
        club.write(ANN, text)
    club.write(BORIS, "ready")
    unseen(club, "second")
    for text in ("status", "history", "resend", "resend 5", "hello"):
        club.write(ANN, text)
    club.confirmed(REF, f"replace german {EVE}")
    write_site(club.desk.press, club.now, ["ford"], "german", folder / "site")
    pages = [path for path in sorted((folder / "site").rglob("*")) if path.is_file()]
    site = {
        str(path.relative_to(folder)): re.sub(SEAL.encode(), b"", path.read_bytes())
        for path in pages
    }
    club.desk.close()
    return [received(mail) for mail in club.mails[ANN] + club.mails[EVE]], site


def busy(club, when):
    if when == "before":
        club.start("earlier", german="bot", russian="bot", referee="")
        return
    club.write(BORIS, "gun1: jump")
    club.write(BORIS, f"ready: {when == 'second'}\nlorry: move F3, fire hold\nask Am I seen?")
    assert "edits are made" in words(
        club.write(REF, f"hits gun1 {len(when) - 4}\nmine E2")[REF][-1]
    )
    club.write(REF, f"preview {club.game().turn}")


def test_a_side_gets_the_same_bytes_whatever_it_has_not_seen(tmp_path):
    quiet = anns_game(tmp_path / "a", SCENARIO, lambda *_: None)
    assert anns_game(tmp_path / "b", OTHER, busy) == quiet


def test_the_comparison_would_notice_something_seen(tmp_path):
    seen = SCENARIO.replace("at: F3", "at: B2")
    mails = []
    for name, scenario in (("a", SCENARIO), ("b", seen)):
        club = Club(tmp_path / name)
        mails.append(received(club.start(scenario=scenario)[ANN][0]))
        club.desk.close()
    assert mails[0] != mails[1]
