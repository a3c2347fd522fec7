"""The entry point: gathers the commands, and turns every error into a line and an exit status."""

import os
import pkgutil
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

import services.cli
from domain.kernel.errors import BadInput, NewerRules
from domain.kernel.packs import BadPack
from infra.errors import CannotRun, first_line
from infra.settings import variable

CANNOT_RUN = 2
INTERNAL_ERROR = 70
INTERRUPTED = 130


class _Shiguan(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            _fail("interrupted", INTERRUPTED)
        except (BadInput, BadPack, CannotRun, NewerRules) as error:
            _fail(str(error), CANNOT_RUN)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            _fail(f"{place}{error.strerror or first_line(error)}", CANNOT_RUN)
        except Exception as error:
            if os.environ.get(variable("log_level"), "").lower() == "debug":
                raise
            from domain.games import place_in_pack

            if in_pack := place_in_pack(error):
                _fail(f"{in_pack}: {type(error).__name__}: {first_line(error)}", CANNOT_RUN)
            _fail(
                f"internal error, {type(error).__name__}: {first_line(error)} "
                f"({variable('log_level')}=debug shows where)",
                INTERNAL_ERROR,
            )


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"shiguan: {message}", err=True)
    sys.exit(status)


def _commands() -> list[click.Command]:
    names = (module.name for module in pkgutil.iter_modules(services.cli.__path__))
    modules = (import_module(f"services.cli.{name}") for name in names if name != "main")
    return [_with_packs(each) for module in modules for each in getattr(module, "commands", ())]


def _with_packs(command: click.Command) -> click.Command:
    """They load once the arguments are read, so that `--help` works whatever state they are in."""
    if isinstance(command, click.Group):
        for each in command.commands.values():
            _with_packs(each)
    elif (run := command.callback) is not None:

        def load_and_run(**arguments: Any) -> Any:
            from infra.packs import load_packs

            load_packs()
            return run(**arguments)

        command.callback = load_and_run
    return command


@click.group(
    "shiguan",
    cls=_Shiguan,
    commands=_commands(),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="shiguan")
def main() -> None:
    """Host, simulate and audit card matches.

    Exit status: 0 all is well, 1 a check failed, 2 bad input.
    """


if __name__ == "__main__":
    main()
