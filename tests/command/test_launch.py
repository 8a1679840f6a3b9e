"""quasar-lessons: what it copies, what it passes on, and the servers that it starts."""

import errno
import json
import os
import re
import shlex
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import nbformat
import pytest
from classroom import cell, sources, write
from jupyterlab.labapp import LabApp
from paths import LESSONS
from voila.configuration import VoilaConfiguration

from benchmarks.browser import listening
from quasar_lessons import copies, editions, launch

NAMES = ["00_start_here.ipynb", "01_quasar_dp.ipynb", "classroom_demo.ipynb"]
OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A package laid out as in a wheel, with read-only lessons and some clutter."""
    notebooks = tmp_path / "package" / "notebooks"
    (notebooks / ".ipynb_checkpoints").mkdir(parents=True)
    for name in [*NAMES, "mine.csv", ".ipynb_checkpoints/old.ipynb"]:
        write(notebooks / name, nbformat.v4.new_notebook(cells=[cell(f"the original {name}")]))
        (notebooks / name).chmod(0o444)
    monkeypatch.setattr(editions, "PACKAGE", notebooks.parent)
    monkeypatch.chdir(tmp_path)
    return notebooks


@pytest.fixture
def opened(monkeypatch):
    """The command lines that JupyterLab was given."""
    calls = []
    monkeypatch.setenv("PYTHONSTARTUP", "")  # the command sets it, and this puts it back
    monkeypatch.setattr(
        LabApp, "initialize_server", lambda argv: calls.append(argv) or Mock(base_url="/")
    )
    return calls


def listing(folder):
    return sorted(path.name for path in Path(folder).iterdir() if path.name != copies.RECORD)


def test_a_checkout_gives_its_own_notebooks():
    assert editions.installed() == LESSONS
    assert {NAMES[0], launch.DEMO} <= set(editions.Edition().lessons)


def test_copies_only_the_lessons_and_makes_them_writable(installed, opened):
    folder = Path("cours d'été", "mes leçons")
    launch.main([str(folder), "--copy-only"])
    assert listing(folder) == NAMES
    for name in NAMES:
        assert sources(folder / name) == [f"the original {name}"]
        assert (folder / name).stat().st_mode & 0o200
    assert opened == []


def test_never_overwrites_and_restores_what_was_deleted(installed):
    folder = Path("work")
    copies.Folder(folder).fill()
    (folder / NAMES[0]).write_text("my answers")
    (folder / NAMES[1]).unlink()
    assert copies.Folder(folder).fill() == [NAMES[1]]
    assert (folder / NAMES[0]).read_text() == "my answers"


def test_a_full_disk_leaves_no_half_of_a_lesson(installed, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SystemExit, match="my-lessons: No space left"):
        launch.main(["--copy-only"])
    assert listing("my-lessons") == []


@pytest.mark.parametrize(
    "words, folder, options",
    [
        ("", "my-lessons", ""),
        ("--port 9999", "my-lessons", "--port=9999"),
        ("--no-browser work", "work", "--no-browser"),
        ("work --port 9999 --no-browser", "work", "--port=9999 --no-browser"),
        ("--port 9999 work", "work", "--port=9999"),
        ("2026 --port 2026", "2026", "--port=2026"),
        ("--port=9999 work -y", "work", "--port=9999 --y"),
        ("--ServerApp.base_url /class/", "my-lessons", "--ServerApp.base_url=/class/"),
    ],
)
def test_other_options_go_to_jupyterlab(installed, opened, words, folder, options):
    launch.main(words.split())
    start = "--LabApp.default_url=/lab/tree/00_start_here.ipynb"
    assert opened == [[str(Path(folder).absolute()), start, *options.split()]]
    assert listing(folder) == NAMES


def test_jupyterlab_opens_on_the_notice_while_a_lesson_is_out_of_date(installed, opened):
    launch.main([])
    (installed / NAMES[1]).unlink()
    write(installed / NAMES[1], nbformat.v4.new_notebook(cells=[cell("a correction")]))
    launch.main([])
    notice = Path("my-lessons", launch.NOTICE)
    assert opened[-1][1].endswith(notice.name)
    assert NAMES[1] in notice.read_text() and "--update" in notice.read_text()
    launch.main(["--update"])
    assert opened[-1][1].endswith(NAMES[0]) and not notice.exists()


def test_present_shows_a_notebook_of_the_teachers_own_and_copies_nothing(installed, monkeypatch):
    from quasar_lessons.presenting import Presenter

    monkeypatch.setattr(Presenter, "launch_instance", Mock())
    monkeypatch.setenv("JPY_SESSION_NAME", "")  # the command sets it, and this puts it back
    write(Path("my talk.ipynb"), nbformat.v4.new_notebook())
    launch.main(["--present", "my talk.ipynb", "--port", "9999"])
    talk = str(Path("my talk.ipynb").absolute())
    Presenter.launch_instance.assert_called_once_with([talk, "--port=9999"])
    assert listing(".") == ["my talk.ipynb", "package"]


def test_says_what_is_wrong(installed, monkeypatch, capsys):
    Path("notes").write_text("a file")
    with pytest.raises(SystemExit, match="notes: It is a file"):
        launch.main(["notes"])
    with pytest.raises(SystemExit):
        launch.main(["my", "lessons"])
    assert "quotes" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "voila.app", None)
    monkeypatch.delitem(sys.modules, "quasar_lessons.presenting", raising=False)
    with pytest.raises(SystemExit, match="needs Voila"):
        launch.main(["--present"])
    monkeypatch.setattr(editions, "PACKAGE", Path("empty", "package"))
    with pytest.raises(SystemExit, match="no lessons"):
        launch.main(["--copy-only"])


@pytest.mark.parametrize(
    "words, complaint",
    [
        ("--copy-only --no-brwser mine", "unrecognized arguments: --no-brwser"),
        ("--no-brwser mine", "unrecognized arguments: --no-brwser"),
        ("mine --updat", "unrecognized arguments: --updat"),
        ("--copy", "unrecognized arguments: --copy"),
        ("-x", "unrecognized arguments: -x"),
        ("--no-browser=mine", "ignored explicit argument 'mine'"),
        ("--present --prot=9999", "unrecognized arguments: --prot=9999"),
        ("--copy-only --port", "--port: expected one argument"),
        ("--port --no-browser mine", "--port: expected one argument"),
        ("--present tlak.ipynb", "no notebook"),
        ("lesson.ipynb", "--present"),
        ("--by-student", "goes with --report"),
        ("--from", "expected one argument"),
        ("--report class mine", "one folder"),
        ("--report class --update", "one folder"),
    ],
)
def test_a_word_that_means_nothing_is_an_error_and_nothing_is_made(
    installed, opened, capsys, words, complaint
):
    with pytest.raises(SystemExit, match="2"):
        launch.main(words.split())
    assert complaint in capsys.readouterr().err
    assert listing(".") == ["package"] and not opened


def test_the_report_copies_nothing(installed, monkeypatch):
    report = Mock(**{"main.return_value": 3})
    monkeypatch.setattr(launch, "report", report)
    with pytest.raises(SystemExit, match="3"):
        launch.main(["--report", "class"])
    report.main.assert_called_once_with(Path("class").absolute(), None, by_student=False)
    assert listing(".") == ["package"]


@contextmanager
def serving(tmp_path, *words):
    """Start the real command. Gives the address that it opens in a browser, or else prints."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "quasar_lessons.launch", "--port", str(port), *words]
    env = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "RUNTIME")}
    env["BROWSER"] = f"{shlex.quote(sys.executable)} -c 'import sys; print(sys.argv[1])' %s"
    log = tmp_path / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, env=os.environ | env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    try:
        give_up = time.monotonic() + 120
        pattern = r"http://127\.0\.0\.1:\d+/\S*token=\w\S*(?=\s)"
        # Jupyter prints its address a moment before it listens there.
        while not (
            (address := re.search(pattern, log.read_text("utf-8", "replace"))) and listening(port)
        ):
            assert server.poll() is None and time.monotonic() < give_up, log.read_bytes()
            time.sleep(0.1)
        yield address[0]
    finally:
        server.terminate()
        server.wait(60)


def fetch(address):
    with build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(address, timeout=120) as page:
        return page, page.read().decode()


def test_jupyterlab_opens_on_the_first_lesson_behind_a_token(tmp_path):
    words = [str(tmp_path / "mes leçons"), "--no-browser", "--ip=127.0.0.1", "--allow-root"]
    with serving(tmp_path, *words, *OFFLINE) as address:
        page, token = address.split("?")
        assert page.endswith("/lab/tree/00_start_here.ipynb")
        assert "JupyterLab" in fetch(address)[1]
        contents = page.split("/lab/")[0] + "/api/contents"
        served = json.loads(fetch(f"{contents}?{token}")[1])["content"]
        assert sorted(item["name"] for item in served) == list(editions.Edition().lessons)
        for private in (contents, f"{contents}/{NAMES[0]}"):
            with pytest.raises(HTTPError, match="403"):
                fetch(private)


def test_present_opens_the_teachers_own_demo_with_their_own_settings(tmp_path):
    folder = tmp_path / "ma classe d'été"
    folder.mkdir()
    demo = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("print('answer', 6 * 7)")])
    nbformat.write(demo, folder / launch.DEMO)
    own = "--Voila.tornado_settings={'headers': {'X-Room': '101'}}"
    words = [str(folder), "--present", "--ip=127.0.0.1", "--token=class&room", own]
    with serving(tmp_path, *words) as address:
        page, text = fetch(address)
        assert "answer 42" in text
        assert page.headers["X-Room"] == "101"
        assert "style-src" in page.headers["Content-Security-Policy"]
        assert "/login" in fetch(address.split("?")[0])[0].url


def test_present_asks_for_a_token_and_stops_abandoned_kernels_unless_told_otherwise(tmp_path):
    from quasar_lessons.presenting import Presenter

    def kernels(*words):
        voila = Presenter(config_file_paths=[])
        voila.parse_command_line(words)
        voila.voila_configuration = VoilaConfiguration(parent=voila)
        settings = voila.init_settings()
        assert settings["identity_provider"].token
        return settings["kernel_manager"]

    assert kernels().cull_idle_timeout == 120
    assert kernels("--MappingKernelManager.cull_idle_timeout=0").cull_idle_timeout == 0
