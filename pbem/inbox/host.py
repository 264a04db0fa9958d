"""The host's commands from the shell. He holds the store, so he needs no key or confirmation."""

from datetime import datetime

from pbem.game import turns
from pbem.game.drawing import Press
from pbem.game.match import Match, game_named
from pbem.inbox import acting
from pbem.inbox.parsing import read_script
from pbem.inbox.registry import Role
from pbem.inbox.session import Policy, Request
from pbem.mail import Incoming, Line, Voice
from pbem.model.faults import refusal
from pbem.model.scenario import REFEREE
from pbem.store import Store


def give_commands(store: Store, policy: Policy, now: datetime, name: str, text: str) -> str:
    """Returns the answer that the referee would have been mailed."""
    lines = tuple(Line(n, line, Voice.TYPED) for n, line in enumerate(text.splitlines(), 1))
    script = read_script(lines, Role.REFEREE)
    stray = [line.strip() for line in script.prose if line.strip()]
    if script.hints:
        raise refusal("\n".join(script.hints))
    if not script.faults and (stray or not script.calls) and not script.calls_of("orders"):
        raise refusal(f"'{stray[0] if stray else ''}' is not a command.", "Try 'help'.")
    with store.transaction():
        game = game_named(store, name)
        mail = Incoming(None, "", None, "", now, lines=lines)
        seat = store.seats.last(game=game.id, name=REFEREE)
        request = Request(store, policy, now, mail, seat, from_host=True)
        answer = acting.perform(request, script, acting.Batch(script.calls, script.faults))
        match = Match.load(store, game.id, now)
        letters = [match.write(match.referee, *one, send=False) for one in answer.enclosures]
    if match.game.forced:
        turns.run_turn(store, game.id, now)
        if trouble := store.games[game.id].trouble:
            raise refusal(f"The turn could not be run, so the game is paused: {trouble}.")
    press = Press(store, policy.address)
    return "\n\n".join(
        [*answer.notes, *answer.asides, *(press.document(letter).text for letter in letters)]
    )
