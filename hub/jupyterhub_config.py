"""A JupyterHub for one class, on one Linux machine. docs/hub.md has the steps."""

import asyncio
import os
import pwd
import shlex
import sys
import time
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from quasar_lessons.editions import Edition, installed
from quasar_lessons.launch import OUT_OF_DATE, STARTUP, first_lesson

c = get_config()  # noqa: F821 (JupyterHub provides it)
CORES = int(os.environ.get("QUASAR_CORES", "1"))  # for each student
EDITION = os.environ.get("QUASAR_FROM")  # a teacher's own folder of lessons
COPY = "quasar-lessons lessons --copy-only"
if EDITION:
    COPY += f" --from {shlex.quote(str(Path(EDITION).absolute()))}"
    Edition(Path(EDITION))  # a mistyped folder should stop the Hub now, with the reason
os.environ["PATH"] = f"{sys.prefix}/bin:/usr/local/bin:/usr/bin:/bin"

# Passwords must not cross a network in the clear, so only this machine can connect until you
# set up HTTPS.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# By default, students log in with their Unix passwords, and their servers run as those users.
c.PAMAuthenticator.allowed_groups = {"quasar"}
c.Authenticator.allow_existing_users = False  # to leave the group is to lose the login

c.Spawner.notebook_dir = "~/lessons"
c.Spawner.http_timeout = 120  # a whole class starts at once
c.Spawner.args = [
    # Any user of the machine can listen to a kernel's TCP port. A socket in a home is private.
    "--KernelManager.transport=ipc",
]

ACCOUNT = "last-update.txt"  # of what an update did
FORM = Markup("""
<p>These lessons have been corrected since you got them: {}</p>
<p><label><input type="checkbox" name="update" checked> Update my lessons</label></p>
<p>Your answers and the cells that you added are carried over.
Each old file is kept in the folder <code>earlier-versions</code>.</p>
""")


async def as_student(spawner, command):
    """Run a shell command in the student's home, with their rights. Gives its status and words."""
    student = pwd.getpwnam(spawner.user.name)
    Path(student.pw_dir).chmod(0o700)
    process = await asyncio.create_subprocess_exec(
        *["timeout", "60", "sh", "-c", command],
        user=student.pw_uid,
        group=student.pw_gid,
        extra_groups=[],
        cwd=student.pw_dir,
        env={"HOME": student.pw_dir, "PATH": os.environ["PATH"], "LANG": "C.UTF-8"},
        stdin=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,
    )
    _, said = await process.communicate()
    return process.returncode, said.decode(errors="replace")


async def offer_update(spawner):
    """The page before a server starts. There is none if the lessons are up to date."""
    _, said = await as_student(spawner, COPY)
    behind = said.partition(OUT_OF_DATE)[2].partition("\n")[0]
    return str(FORM.format(behind)) if behind else ""


def read_form(form, spawner):
    return {"asked_for_update_at": time.time() if "update" in form else 0}


async def prepare(spawner, options):
    """The student's server is not running yet, so no lesson is open while it is updated."""
    home = Path(pwd.getpwnam(spawner.user.name).pw_dir)
    # The Hub remembers options, and would use them again another day.
    updating = time.time() - options.get("asked_for_update_at", 0) < 60
    command = COPY
    if updating:
        command += f" --update 2> lessons/{ACCOUNT}"
    failed, said = await as_student(spawner, command)
    if failed:  # start all the same: a student with a full disk must get in to delete files
        spawner.log.warning("%s: %r failed. %s", spawner.user.name, command, said)
    first = ACCOUNT if updating else first_lesson(Path(EDITION or installed()))
    spawner.default_url = f"/lab/tree/{quote(first)}"

    # The library starts no more threads than this, and Linux keeps all else on the same cores.
    cores = sorted(os.sched_getaffinity(0))
    own = {cores[(spawner.user.id * CORES + n) % len(cores)] for n in range(CORES)}
    spawner.cmd = ["taskset", "--cpu-list", ",".join(map(str, own)), "jupyterhub-singleuser"]
    spawner.environment |= {
        "QUASAR_CORES": str(CORES),
        "PYTHONSTARTUP": str(STARTUP),
        # A short name, since a socket's whole path must fit in 107 bytes.
        "JUPYTER_RUNTIME_DIR": str(home / ".run"),
    }


c.Spawner.options_form = offer_update
c.Spawner.options_from_form = read_form
c.Spawner.apply_user_options = prepare
