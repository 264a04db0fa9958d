import asyncio
import re
import shutil
import subprocess
import sys
from email import message_from_bytes, policy

import requests

from pbem.config import load_config
from pbem.daemon.doctor import examine
from pbem.mail import maildir
from tests.daemon.club import ROOT, SCENARIO, UNITS, Club, Daemon, orders, pbem
from tests.rig import GERMAN, JUDGE, REFEREE, RUSSIAN, reply
from tests.rig.system import free_port


def test_a_game_by_mail_with_a_restart_between_every_two_steps(rig, tmp_path):
    club, logs = Club(rig, tmp_path), []
    (tmp_path / "fields.yaml").write_text(SCENARIO)
    players = ["--player", f"german={GERMAN}", "--player", f"russian={RUSSIAN}"]
    started = pbem(
        "new", tmp_path / "fields.yaml", "--config", club.config, "--game", "ford", *players
    )
    assert started.returncode == 0, started.stderr
    with Daemon(club.config) as daemon:
        openings = {player: club.wait_for(player, "Opening") for player in UNITS}
    logs.append(daemon.log)
    for player in UNITS:
        assert not club.mails(GERMAN, "Turn 1 report") + club.mails(RUSSIAN, "Turn 1 report")
        with Daemon(club.config) as daemon:
            rig.post(orders(openings[player], 1, in_file=True))
            club.wait_for(player, "orders received")
        logs.append(daemon.log)
    club.serve_once()
    club.assert_turn_ran_once()
    for player, enemy in ((GERMAN, RUSSIAN), (RUSSIAN, GERMAN)):
        report = club.wait_for(player, "Turn 1 report")
        assert sum(part.get_content_type() == "image/png" for part in report.walk()) > 1
        parts = [
            part for mail in rig.mails(player) for part in mail.walk() if not part.is_multipart()
        ]
        assert not any(UNITS[enemy].encode() in part.get_payload(decode=True) for part in parts)
        key = re.search(r"pbem-(\w+)", report["Subject"])[1]
        for secret in (key, UNITS[player], "sesame", report["Message-ID"][1:12]):
            assert secret not in "".join(logs)


def test_a_running_daemon_takes_up_a_new_game_and_bars_a_second_daemon(dovecot, tmp_path):
    club = Club(dovecot, tmp_path)
    with Daemon(club.config):
        second = pbem("serve", "--once", "--config", club.config)
        club.start_game()
        club.wait_for(GERMAN, "Opening")
    assert second.returncode == 1
    assert "already running" in second.stderr and second.stderr.count("\n") == 1


def test_reports_come_before_other_mail_within_the_budget(club, tmp_path):
    club.rig.post(reply(club.wait_for(REFEREE, "Opening"), "help"))
    club.send_orders()
    # Three mails have gone, and the turn takes five. The last fifth is for reports alone.
    for limit, gone in ((5, 5), (8, 8), (10, 8), (11, 9)):
        club.config = club.rig.write_config(tmp_path, daily_limit=limit)
        club.serve_once()
        assert sum(len(club.rig.mails(address)) for address in (*UNITS, REFEREE)) == gone
        assert bool(club.mails(REFEREE, "(?i)help|commands")) == (gone == 9)
    club.assert_turn_ran_once()


def test_the_example_configuration_plays_over_local_folders(tmp_path):
    config = shutil.copy(ROOT / "config.example.yaml", tmp_path)

    class Folders:
        def write_config(self, _):
            return tmp_path / "config.example.yaml"

        def post(self, mail):
            maildir.deliver(tmp_path / "mail", mail["To"], bytes(mail))

        def mails(self, address):
            paths = maildir.mails(maildir.folder(tmp_path / "mail", address))
            return [message_from_bytes(path.read_bytes(), policy=policy.default) for path in paths]

    club = Club(Folders(), tmp_path)
    club.start_game()
    assert pbem("doctor", "--config", config).returncode == 0
    with Daemon(config):
        club.send_orders()
        for player in UNITS:
            club.wait_for(player, "orders received")
            club.wait_for(player, "Turn 1 report")
    club.assert_turn_ran_once()
    assert club.rig.mails("judge@example.org") == []


def test_doctor_names_what_to_mend(dovecot, tmp_path):
    config = dovecot.write_config(tmp_path)
    config.write_text(
        config.read_text().replace(str(dovecot.smtp_ports["starttls"]), str(free_port()))
    )
    result = pbem("doctor", "--config", config)
    assert re.fullmatch(
        r"ok +store.*\nok +imap.*IDLE\nMEND smtp.*Check host and port.\n", result.stdout
    )
    assert result.returncode == 1
    config.write_text(config.read_text().replace("data_dir: data", "data_dir: password"))
    assert "Check that data_dir is a folder" in asyncio.run(examine(load_config(config)))[0].words
    config.write_text("address: [")
    result = pbem("doctor", "--config", config)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)


def test_login_by_browser_or_by_pasting_and_then_both_servers_work(dovecot, tmp_path):
    url = dovecot.oauth.url
    oauth = {
        "provider": "gmail",
        "client_id": "id",
        "authorize_url": f"{url}/authorize",
        "token_url": f"{url}/token",
    }
    config = dovecot.write_config(tmp_path, oauth=oauth)
    config.write_text(config.read_text().replace("password_file", "#"))
    command = [sys.executable, "-m", "pbem", "login", "--config", config]
    for by_browser in (True, False):
        dovecot.oauth.live_tokens.clear()
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as login:
            link = next(line for line in login.stdout if line.startswith(url)).strip()
            assert JUDGE.replace("@", "%40") in link
            page = requests.get(link, allow_redirects=by_browser, timeout=10)
            if not by_browser:
                print(page.headers["Location"], file=login.stdin, flush=True)
            assert login.wait(30) == 0
        assert len(dovecot.oauth.live_tokens) == 1
    assert pbem("doctor", "--config", config).returncode == 0
