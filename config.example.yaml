# Works as it is, with local folders in place of mail servers:
#
#   pbem serve --config config.example.yaml
#
# For real mail, copy it to config.yaml, delete the maildir line, take the "# "
# off one provider's lines, and run `pbem doctor`. docs/host.md has every key.

address: judge@example.org    # a mailbox that is used for nothing else
data_dir: data                # games and tokens; relative to this file
referees: [ref@example.org]   # may start games by mail
maildir: mail                 # holds a Maildir for each address

# --- Any provider, with an app password in the variable PBEM_PASSWORD.
# --- Gmail is shown. Fastmail's hosts are imap.fastmail.com and smtp.fastmail.com.
# imap: {host: imap.gmail.com, port: 993, security: tls, password_env: PBEM_PASSWORD}
# smtp: {host: smtp.gmail.com, port: 587, security: starttls, password_env: PBEM_PASSWORD}

# --- Gmail with OAuth. Then run `pbem login`.
# imap: {host: imap.gmail.com}
# smtp: {host: smtp.gmail.com}
# oauth: {provider: gmail, client_id: YOUR-ID, client_secret_env: PBEM_CLIENT_SECRET}

# --- Outlook.com with OAuth. Then run `pbem login`.
# imap: {host: outlook.office365.com}
# smtp: {host: smtp-mail.outlook.com}
# oauth: {provider: microsoft, client_id: YOUR-ID}
