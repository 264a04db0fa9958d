"""A throw-away Dovecot 2.3, which reads nothing from /etc and needs no privileges."""

import grp
import os
import pwd
import shutil
import smtplib

from tests.rig.system import HOST, JUDGE, PASSWORD, MailSystem, free_port

PROGRAM = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}:/usr/sbin")

SETTINGS = """
protocols = imap lmtp
listen = {host}
hostname = rig.test
postmaster_address = postmaster@rig.test
base_dir = {home}/run
state_dir = {home}/state
log_path = /dev/stderr
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
ssl_cert = <{certificate}
ssl_key = <{certificate}
mail_location = maildir:{home}/mail/%n
mail_fsync = never
!include_try {home}/more.conf
mail_max_userip_connections = 100
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {home}/oauth.conf
}}
passdb {{
  driver = passwd-file
  mechanisms = plain
  args = {home}/passwords
}}
userdb {{
  driver = static
  args = allow_all_users=yes uid={uid} gid={gid} home={home}/mail/%n
}}
namespace inbox {{
  inbox = yes
  mailbox "Unwanted Mail" {{
    special_use = \\Junk
    auto = create
  }}
}}
service imap-login {{
  chroot =
  inet_listener imaps {{
    port = {tls}
  }}
  inet_listener imap {{
    port = {starttls}
  }}
}}
service lmtp {{
  inet_listener lmtp {{
    port = {lmtp}
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
"""


class Dovecot(MailSystem):
    junk = '"Unwanted Mail"'

    def prepare(self):
        self.imap_ports = {"tls": free_port(), "starttls": free_port()}
        self.lmtp_port = free_port()
        # It will not serve mail as root.
        self.owner = owner = pwd.getpwuid(os.geteuid()) if os.geteuid() else pwd.getpwnam("nobody")
        files = {
            "passwords": "".join(f"{user}:{{PLAIN}}{PASSWORD}\n" for user in self.users),
            "oauth.conf": f"tokeninfo_url = {self.oauth.url}/info?access_token=\n",
            "dovecot.conf": SETTINGS.format(
                host=HOST,
                home=self.home,
                certificate=self.certificate,
                user=owner.pw_name,
                group=grp.getgrgid(owner.pw_gid).gr_name,
                uid=owner.pw_uid,
                gid=owner.pw_gid,
                lmtp=self.lmtp_port,
                **self.imap_ports,
            ),
        }
        for name, text in files.items():
            (self.home / name).write_text(text)
        (self.home / "imap.log").touch()
        self.own(self.home, *self.home.iterdir())

    def own(self, *paths):
        for path in paths:
            os.chown(path, self.owner.pw_uid, self.owner.pw_gid)

    def launch(self):
        (self.home / "run" / "master.pid").unlink(missing_ok=True)
        owner = {"user": self.owner.pw_uid, "group": self.owner.pw_gid, "extra_groups": []}
        return [PROGRAM, "-F", "-c", self.home / "dovecot.conf"], {} if os.geteuid() else owner

    def store(self, address, raw):
        with smtplib.LMTP(HOST, self.lmtp_port, "rig.test", timeout=30) as lmtp:
            lmtp.sendmail("sender@rig.test", [address], raw)

    def maildir(self, address=JUDGE):
        with self.person(address):  # which creates it
            return self.home / "mail" / address.partition("@")[0]

    def add_old_mail(self, count, arrived=1_000_000_000):
        """Fill the judge's mailbox quickly, with mail that arrived at this Unix time."""
        folder = self.maildir() / "cur"
        for number in range(count):
            path = folder / f"{arrived}.old{number}.rig:2,S"
            path.write_text(f"From: old@rig.test\nMessage-ID: <{number}@rig.test>\n\nOld.\n")
            os.utime(path, (arrived, arrived))
            self.own(path)

    def lock_away(self, words):
        """Make the judge's mail with these words unreadable to the server. Returns its file."""
        [path] = [path for path in self.maildir().glob("[cn]??/*") if words in path.read_text()]
        path.chmod(0)
        return path

    def renumber(self):
        """Restart with the indexes lost, which gives every folder a new UIDVALIDITY."""
        folder = self.maildir()
        self.stop_imap()
        for path in folder.rglob("dovecot*"):
            if not path.name.startswith("dovecot-uidvalidity"):
                path.unlink()
        self.start_imap()
