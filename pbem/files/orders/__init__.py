"""The order language.

Lines are cut into `entries`, one for each unit. Each is read as `plain_form` or `yaml_form`, whose
`clauses` take `words` and fill a `draft`. `body` and `prose` find orders among a mail's chat.
`writing` and `template` go the other way.
"""

from pbem.files.orders.reading import read_orders

__all__ = ["read_orders"]
