"""From the report that the desk mails, through the planner, and back to the desk."""

from urllib.parse import parse_qs, unquote, urlsplit

from tests.club import ANN, files_of, subjects
from tests.rig.letters import letter
from tests.viewer.browsing import PHONE


def test_the_ready_reply_is_accepted_as_it_is(club, visit, tmp_path):
    path = tmp_path / "planner.html"
    path.write_bytes(files_of(club.mails[ANN][0])["planner.html"])
    window = visit(path, PHONE)
    window.pick("pz1")
    window.point_at("B1")
    window.tab("send")
    link = urlsplit(window.page.get_attribute("#reply", "href"))
    fields = {name: value for name, [value] in parse_qs(link.query).items()}

    answers = club.post(letter(ANN, unquote(link.path), fields["subject"], fields["body"]))

    assert subjects(answers[ANN]) == ["Turn 1 orders received"]
    assert club.on_file() == {"pz1": "move B1"}
