"""No command destroys what it reads, and a replaced file keeps who may read it."""

import os
import re
import stat
import sys

import pytest
from typer.main import get_command

from rainforest._cli import app
from rainforest._cli.guards import WRITTEN, Guarded
from rainforest._io.safe_output import new_file
from tests.support.command import GOOD, run
from tests.support.records import rainforest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="they use links and /dev")

READ = {"sources", "source", "file", "terms", "components", "record", "known_failures"}
NO_PATH = {"game", "name", "run", "skip", "ruling", "quirk", "coordinates", "center", "word"}
NO_PATH |= {"ignore_field", "bot", "report", "command"}


def commands(group):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command)
        else:
            yield name, command


COMMANDS = list(commands(get_command(app)))


def is_path(parameter):
    return bool(re.search("FILE|FOLDER", parameter.metavar or ""))


def test_every_parameter_that_takes_text_is_known_to_be_read_written_or_no_path():
    """A new option fails here until it is put in one of the three sets."""
    for _, command in COMMANDS:
        assert isinstance(command, Guarded)
        for parameter in command.params:
            hint = str(command.callback.__wrapped__.__annotations__[parameter.name])
            if re.match(r"typing.Annotated\[[^,]*(str|Path)", hint):
                assert parameter.name in (READ | WRITTEN if is_path(parameter) else NO_PATH)


def pairs():
    for name, command in COMMANDS:
        paths = [parameter for parameter in command.params if is_path(parameter)]
        for written in (each for each in paths if each.name in WRITTEN):
            for other in paths:
                if other is not written:
                    yield pytest.param(
                        name, written, other, id=f"{name} {written.name} {other.name}"
                    )


def another_name(path, how):
    other = path.with_name("other")
    match how:
        case "link":
            other.symlink_to(path)
        case "hard link":
            other.hardlink_to(path)
        case "linked folder":
            other.symlink_to(path.parent)
            return other / path.name
    return other


@pytest.fixture
def mine(tmp_path):
    path = tmp_path / "mine.json"
    path.write_bytes(GOOD.read_bytes())
    yield path
    assert path.read_bytes() == GOOD.read_bytes()


def assert_refused(status, said):
    assert (status, "would destroy it" in said, "--force" in said) == (2, True, False)


@pytest.mark.parametrize(
    ("how", "force"), [("link", []), ("hard link", ["--force"]), ("linked folder", ["--force"])]
)
@pytest.mark.parametrize(("name", "written", "other"), list(pairs()))
def test_no_two_paths_of_a_command_may_be_one_file(mine, name, written, other, how, force):
    needed = {"replay": GOOD, "simulate": "tropico"}.get(name, "no-such-engine")
    rest = [mine] if other.param_type_name == "argument" else [other.opts[0], mine, needed]
    done = rainforest(name, written.opts[0], another_name(mine, how), *force, *rest)
    assert_refused(done.status, done.out)


def test_a_file_in_a_folder_that_is_read_is_not_overwritten(mine):
    done = rainforest("replay", mine.parent, "--html", mine, "--force")
    assert_refused(done.status, done.out)


@pytest.mark.parametrize("word", ["{}", "--script={}"])
def test_the_engine_itself_is_not_overwritten(mine, word):
    done = rainforest("fuzz", "--wire-log", mine, "--force", "--", "gone", word.format(mine))
    assert_refused(done.status, done.out)


@pytest.mark.slow
def test_standard_input_is_not_overwritten(mine):
    with mine.open() as stream:
        done = run("replay", "-", "--html", mine, "--force", stdin=stream)
    assert_refused(done.returncode, done.stderr)


@pytest.mark.slow
def test_a_report_is_not_added_to_the_log_that_it_is_about(mine):
    with mine.open("a") as stream:
        done = run("check", mine, stdout=stream)
    assert (done.returncode, "standard output goes to" in done.stderr) == (2, True)


def test_a_file_may_be_named_like_a_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tropico").touch()
    assert (
        rainforest("simulate", "tropico", "--games", 1, "--out", "tropico", "--force").status == 0
    )


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o755])
def test_a_replaced_file_keeps_its_permissions_even_as_a_draft(tmp_path, mode):
    path = tmp_path / "mine"
    path.touch()
    path.chmod(mode)
    with new_file(path, force=True) as stream:
        assert stat.S_IMODE(os.fstat(stream.fileno()).st_mode) == mode
        stream.write("new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


@pytest.mark.parametrize(
    ("device", "redirection"), [("/dev/stdout", ">>"), ("/dev/stderr", "2>>"), ("/dev/fd/7", "7>>")]
)
@pytest.mark.slow
def test_a_stream_that_appends_keeps_what_its_file_held(tmp_path, device, redirection):
    path = tmp_path / "a.txt"
    path.write_text("precious\n")
    shell = f'"$@" {redirection} a.txt'
    done = run("components", "export", "tropico", device, "--force", shell=shell, cwd=tmp_path)
    assert done.returncode == 0
    assert path.read_text().startswith("precious\n# STAND-IN cards")


@pytest.mark.parametrize(
    "args",
    [["replay", GOOD, "--html"], ["test", "--wire-log"], ["test", "--out"], ["vectors"]],
    ids=lambda args: args[-1],
)
def test_a_dash_never_becomes_the_name_of_a_file(tmp_path, monkeypatch, args):
    monkeypatch.chdir(tmp_path)
    assert "- is not standard output here" in rainforest(*args, "-").text
    assert not list(tmp_path.iterdir())
