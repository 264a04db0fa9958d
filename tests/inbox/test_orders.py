"""Which of a mail's words are orders, and what becomes of them."""

import pytest

from pbem.game.keys import TOKEN
from tests.club import ANN, BORIS, JUDGE, REF, files_of, key_of, subjects, words
from tests.rig.letters import letter, reply, text_of

ORDER = "pz1: move B1"
FILE = "turn: 1\nunits:\n  pz1: {move: B1}\n"
FILED = {"pz1": "move B1"}


def refusal(club, mail):
    (answer,) = club.post(mail)[ANN]
    assert subjects([answer]) == ["Not accepted"]
    return words(answer)


def bare(club, body):
    return letter(ANN, JUDGE, f"Re: {club.mails[ANN][0]['Subject']}", body)


def template(club):
    return files_of(club.mails[ANN][0])["orders.yaml"].decode().replace("\r\n", "\n")


@pytest.mark.parametrize(
    ("text", "files"),
    [
        (f"Hello,\n\n{ORDER}\n\nReady when you are.\nDrew\n-- \nTel: 555 0100\nHome: Leeds", {}),
        ("Orders attached.", {"orders.yaml": FILE}),
        ("", {"Turn 1.TXT": ORDER, "ATT00001.txt": "Sent from my phone"}),
        (ORDER, {"orders.yaml.txt": FILE}),
        ("pz1:\n  move B1", {}),
        (f"{ORDER}\nresend 99", {}),
    ],
)
def test_orders_are_found(club, text, files):
    assert subjects([club.ask(ANN, text, files)]) == ["Turn 1 orders received"]
    assert club.on_file() == FILED


def test_a_step_on_its_own_line_is_not_taken_for_the_referees_move(club):
    club.ask(ANN, "pz1:\n  move B1 B2")
    assert club.on_file() == {"pz1": "move B1 B2"}


def test_a_key_may_be_written_in_the_order_file(club):
    club.fresh(ANN, "", {"orders.yaml": f"key: {key_of(club.mails[ANN][0])}\n{FILE}"})
    assert club.on_file() == FILED


def test_orders_typed_below_the_quote_count_and_commands_there_do_not(club):
    answer = club.post(bare(club, f"> The report\n\n{ORDER}\n\nrekey"))[ANN][0]
    assert club.on_file() == FILED and "only above the quoted text" in words(answer)
    assert key_of(answer) == key_of(club.mails[ANN][0])


def test_the_turn_waits_for_both_sides(club):
    assert list(club.write(ANN, ORDER)) == [ANN]
    new = club.write(BORIS, "units: {}")
    assert subjects(new[BORIS]) == ["Turn 1 orders received", "Turn 1 report"]
    assert subjects(new[ANN]) == ["Turn 1 report"]


def test_a_later_mail_amends_and_clear_starts_over(club):
    club.write(ANN, f"{ORDER}\npz2: move B3")
    receipt = club.ask(ANN, "pz2: move A2")
    assert club.on_file() == {"pz1": "move B1", "pz2": "move A2"}
    assert "move B1" in words(receipt) and "move A2" in words(receipt)
    club.write(ANN, "pz2: move B2\nclear")
    assert club.on_file() == {"pz2": "move B2"}
    club.write(ANN, "clear")
    club.write(BORIS, "ready")
    assert club.on_file() == {} and club.game().turn == 1


def test_ready_false_stores_without_releasing(club):
    club.write(BORIS, "ready")
    club.write(ANN, f"ready: false\n{ORDER}")
    assert club.on_file() == FILED and club.game().turn == 1
    club.write(ANN, "Ready.")
    assert club.game().turn == 2


@pytest.mark.parametrize("then", ["ready", "pz2: move B3"])
def test_a_faulty_set_is_refused_whole_and_holds_the_turn(club, then):
    club.write(ANN, ORDER)
    said = refusal(club, club.answer(ANN, "clear\npz1: move A2\npz2: move Z99\nready"))
    assert "line 3" in said and "Z99" in said
    club.write(BORIS, "ready")
    assert club.on_file() == FILED and club.game().turn == 1
    club.write(ANN, then)
    assert club.game().turn == 2


@pytest.mark.parametrize("header", ["turn: 2", "revision: 2", "side: russian", "game: other"])
def test_orders_for_somewhere_else_are_refused(club, header):
    before = club.fingerprint()
    assert header.replace(":", "") in refusal(club, club.answer(ANN, f"{header}\n{ORDER}"))
    assert club.fingerprint() == before


def test_orders_that_name_their_turn_may_answer_any_mail(club):
    club.play()
    club.write(ANN, f"turn: 2\n{ORDER}", to=0)
    assert club.on_file() == FILED


def test_body_and_attachment_that_disagree_are_both_left(club):
    assert "disagree" in refusal(club, club.answer(ANN, "pz1: move A2", {"orders.yaml": FILE}))
    assert club.on_file() == {}


def test_an_unedited_template_is_no_set_of_orders(club):
    club.write(BORIS, "ready")
    assert "as it was sent" in words(club.ask(ANN, "", {"orders.yaml": template(club)}))
    assert "no orders" in words(club.ask(ANN, template(club)))
    assert club.game().turn == 1
    club.write(ANN, ORDER, {"orders.yaml": template(club)})
    assert club.game().turn == 2


@pytest.mark.parametrize("mark", ["> ", ""])
@pytest.mark.parametrize(
    "edit", [("  pz2:", "  pz2: move B3"), ("  pz2:", "  pz2: mvoe B3"), ("# pz1: ", "pz1: ")]
)
def test_edits_inside_the_quote_are_named_and_not_taken(club, mark, edit):
    report = text_of(club.mails[ANN][0])
    assert edit[0] in report
    quote = "".join(f"{mark}{line}\n" for line in report.replace(*edit).splitlines())
    mail = bare(club, f"ready\n\n-----Original Message-----\n{quote}")
    assert "inside the quoted text" in refusal(club, mail)
    assert club.on_file() == {} and len(club.match().awaited) == 2


def test_nothing_that_we_wrote_is_taken_for_an_edit(club):
    club.play(german="pz1: move B1, wait until 16, then wait 9, then move A1, fire hold")
    for text in ("ready", "pz2: move B3", "status", "clear", "history", "help", "pz1: jump"):
        club.write(ANN, text)
    for sent in list(club.mails[ANN]):
        rich = reply(sent, "")
        page = sent.get_body(("html",)).get_content()
        rich.set_content(f"<p>status</p><blockquote type=cite>{page}</blockquote>", subtype="html")
        unmarked = letter(ANN, JUDGE, sent["Subject"], f"status\n\n{text_of(sent)}")
        for mail in (reply(sent, "status"), rich, unmarked):
            assert subjects(club.post(mail)[ANN]) == ["Status"]


def test_quoted_orders_beside_typed_ones_are_left_with_a_warning(club):
    receipt = club.post(bare(club, f"{ORDER}\n\n> pz2: move B3"))[ANN][0]
    assert club.on_file() == FILED and "inside the quoted text" in words(receipt)


def test_orders_below_a_signature_are_never_skipped(club):
    assert "below your signature" in refusal(club, bare(club, f"{ORDER}\n-- \nAnn\npz2: move B3"))
    assert club.on_file() == {}


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("orders.rtf", r"{\rtf1 pz1: move B1}", "RTF"),
        ("orders.docx", "PK\x03\x04", "Word"),
        ("orders.zip", "x", "Attach the file itself"),
    ],
)
def test_an_unreadable_file_is_named_and_holds_the_turn(club, name, content, named):
    club.write(ANN, "ready")
    assert named in refusal(club, club.answer(ANN, "See attached.", {name: content}))
    assert len(club.match().awaited) == 2


def test_a_mail_past_the_size_limit_is_refused_by_its_headers(club):
    head = club.answer(ANN, ORDER).as_bytes().partition(b"\n\n")[0]
    club.desk.take(head + b"\n\n", club.now, 50_000_000)
    assert "over the limit" in words(club.run()[ANN][0])


def test_an_enemys_id_is_as_unknown_as_any_other(club):
    real, made_up = (refusal(club, club.answer(ANN, f"{id}: move B1")) for id in ("gun1", "gun2"))
    assert real.replace("gun1", "gun2") == made_up


def test_chat_about_the_game_costs_no_orders_and_is_named_in_the_receipt(club):
    signature = "-- \nAnn, Exit 5, Block B2\nFollow me"
    receipt = club.ask(ANN, f"Hi,\nNice ambush at F3!\n\n{ORDER}\n{signature}")
    assert club.on_file() == FILED
    assert "Line 2, 'Nice ambush at F3!', was taken as chat" in words(receipt)


def test_a_text_file_may_have_a_greeting(club):
    club.ask(ANN, "", {"ATT00001.txt": f"Hi,\n{ORDER}\nthanks"})
    assert club.on_file() == FILED


def test_the_template_filled_in_inside_the_quote_holds_the_turn_beside_typed_orders(club):
    club.write(BORIS, "ready")
    report = text_of(club.mails[ANN][0]).replace("  pz2:", "  pz2: move B3")
    quote = "".join(f"> {line}\n" for line in report.splitlines())
    assert "inside the quoted text" in refusal(club, bare(club, f"{ORDER}\n\n{quote}"))
    assert "inside the quoted text" in refusal(club, bare(club, f"ready\n\n{quote}"))
    assert club.game().turn == 1
    club.post(bare(club, f"{ORDER}\npz2: move B2\n\n{quote}"))
    assert club.game().turn == 2


def test_an_unreadable_order_file_holds_the_turn_beside_typed_orders(club):
    mail = club.answer(ANN, ORDER, {"orders.rtf": r"{\rtf1 pz2: move B3}"})
    assert "'orders.rtf' could not be read" in refusal(club, mail)
    assert "brochure.zip" in words(club.ask(ANN, ORDER, {"brochure.zip": "x"}))
    assert club.on_file() == FILED


@pytest.mark.parametrize(
    "body",
    [f"> The report\nclear\n{ORDER}", f"claer\n{ORDER}", "move pz2 B2\nready"],
)
def test_a_line_that_did_nothing_holds_the_orders_that_depend_on_it(club, body):
    club.write(ANN, "pz2: move B3\nready: false")
    club.write(BORIS, "ready")
    assert "did nothing" in refusal(club, bare(club, body))
    assert club.game().turn == 1 and club.on_file() == {"pz2": "move B3"}


def test_clare_may_sign_her_name(club):
    club.ask(ANN, "Clare", {"orders.yaml": FILE})
    club.ask(ANN, "pz2: move B3\n\nClare")
    assert club.on_file() == FILED | {"pz2": "move B3"}


LONG = "Good luck with this one, I think that you are going to need it soon"


@pytest.mark.parametrize(
    "line", ["- pz1: move B1", "pz1, pz2: move B1", "{pz1: {move: B1}}", "defaults fire hold"]
)
def test_an_order_below_a_long_message_is_not_passed_on(club, line):
    new = club.write(ANN, f"say {LONG}\n{line}")
    assert f"{LONG} To answer" in words(new[BORIS][0]).replace("| ", "")
    assert subjects(new[ANN]) == ["Turn 1 orders received"]


@pytest.mark.parametrize("text", [f"say {LONG} {ORDER}", "Say, my tanks are all at A1"])
def test_what_was_not_meant_for_the_opponent_is_not_passed_on(club, text):
    assert list(club.write(ANN, text)) == [ANN]


def test_the_end_of_a_wrapped_sentence_releases_no_turn(club):
    club.write(ANN, f"{LONG} but I am not\nready")
    assert len(club.match().awaited) == 2


def test_a_ready_sent_after_the_orders_does_not_throw_the_next_turn_away(empty_club):
    club = empty_club
    club.start(russian="bot")
    club.write(ANN, ORDER, to=0)
    assert "write 'ready 2'" in refusal(club, club.answer(ANN, "ready", to=0))
    assert club.game().turn == 2
    club.wait(hours=2)
    club.write(ANN, "ready, thanks", to=0)
    assert club.game().turn == 3


def test_the_subject_tells_which_mail_is_answered_when_the_headers_do_not(club):
    club.play()
    assert "a mail about turn 1" in refusal(club, bare(club, ORDER))


@pytest.mark.parametrize(("who", "text"), [(ANN, ORDER), (ANN, "ready"), (REF, "move pz1 B1")])
def test_a_reply_to_a_mail_lost_in_a_restore_must_name_its_turn(club, who, text):
    before = club.fingerprint()
    mail = letter(who, JUDGE, f"Re: Turn 3 report {key_of(club.mails[who][0])}", text)
    mail["In-Reply-To"] = f"<{TOKEN.new()}@example.org>"
    assert "not on record" in words(club.post(mail)[who][0])
    assert club.fingerprint() == before


def test_a_refusal_repeats_the_faulty_line(club):
    faulty = f"{ORDER}\npz2: move B3, then dgi in"
    for mail in (club.answer(ANN, faulty), club.answer(ANN, "Hi\nAnn", {"orders.yaml": faulty})):
        assert "| pz2: move B3, then dgi in" in refusal(club, mail)
    assert subjects([club.ask(ANN, "ready")]) == ["Turn 1 orders received"]


def test_a_fault_in_a_nameless_attachment_is_shown_with_its_own_line(club):
    mail = bare(club, "Hello there")
    mail.add_attachment("pz1: move B1, fire sometimes\n")
    answer = refusal(club, mail)
    assert "the attachment: line 1" in answer and "pz1: move B1, fire sometimes" in answer
    assert "Hello there" not in answer
