"""A player at an 80 by 24 terminal."""

from io import StringIO

from rich.console import Console

from pbem.board.hexes import label
from pbem.files.scenario import read_scenario
from pbem.play.session import Session, new_save
from pbem.play.table import Table
from pbem.rules.checks import check_scenario


class Sitter:
    def __init__(self, folder, scenario, *sides, seed="a", size=(80, 24)):
        if isinstance(scenario, str):
            scenario = read_scenario(scenario, "test", check_scenario)
        self.path, self.size = folder / "game.save", size
        self.session = Session(new_save(scenario, sides, seed))

    def type(self, *lines):
        return self.type_all(iter(lines))

    def type_all(self, lines):
        """He turns every page that is put up. Gives the last screen."""
        out = StringIO()
        self.screens, self.pages = [], []

        def read(prompt):
            (self.screens if prompt == "> " else self.pages).append(out.getvalue())
            out.seek(0)
            out.truncate()
            return next(lines, "quit") if prompt == "> " else ""

        console = Console(file=out, width=self.size[0], height=self.size[1])
        Table(self.session, self.path, console, read).run()
        return self.screens[-1]

    @property
    def state(self):
        session = self.session
        return session.sitting.played.state if session.prompt else session.save.chapters[-1].state

    def __getitem__(self, id):
        return self.state.units()[id]

    def at(self, id):
        return label(self[id].hex)
