import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from paperatlas.cli import querying
from paperatlas.cli.prompt import converse
from paperatlas.errors import AtlasError
from tests.cypher.support import ENDLESS
from tests.support import run

PATH = "MATCH p = (:Method {name: 'attention'})<-[r]-(m:Method) RETURN m, r, p, [true, null] AS l"


def test_table(small):
    output = run("query", PATH, "--atlas", small.folder).stdout
    assert "(:Method attention)<-[:USES]-(:Method FooNet)" in output
    assert "-[:USES]->(method:attention): It uses attention." in output
    assert "true; null" in output


def test_csv_and_json(small):
    assert (
        "(:Method attention {id: method:attention})"
        in run("query", PATH, "--atlas", small.folder, "--format", "csv").stdout
    )
    assert json.loads(run("query", PATH, "--atlas", small.folder, "--format", "json").stdout) == small.query(PATH)


def test_a_long_answer_is_printed_whole(small, monkeypatch):
    monkeypatch.setattr(querying, "_TABLE_ROWS", 2)
    arguments = "query", "UNWIND [1, 2, 3] AS n RETURN n, {a: [n]} AS m", "--atlas", small.folder
    assert [line.split()[0] for line in run(*arguments).stdout.splitlines() if "─" not in line] == list("n12n3")
    rows = [{"n": n, "m": {"a": [n]}} for n in (1, 2, 3)]
    assert run(*arguments, "--format", "json").stdout == json.dumps(rows, indent=2) + "\n"


def test_ctrl_c_while_the_commands_load_leaves_no_traceback():
    code = """
import runpy, sys
def interrupt(event, arguments):
    if event == "import" and arguments[0] == "click":
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
runpy.run_module("paperatlas", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "\nAborted!\n")


def test_parameters_are_json_or_text(small):
    given = ["--param=a=2", "--param=b=GPT-4", '--param=c="2"', '--param=d=["x"]', "--param=e=NaN"]
    result = run("query", "RETURN [$a, $b, $c, $d, $e] AS v", *given, "--atlas", small.folder, "--format", "json")
    assert json.loads(result.stdout) == [{"v": [2, "GPT-4", "2", ["x"], "NaN"]}]


def test_file_and_standard_input(small, tmp_path):
    (file := tmp_path / "q.cypher").write_text("// one\nRETURN '文' AS x;\n", encoding="utf-8-sig")
    options = "--atlas", small.folder, "--format", "csv"
    assert run("query", "--file", file, *options).stdout.split() == ["x", "文"]
    assert run("query", *options, input=file.read_bytes()).stdout.split() == ["x", "文"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["-"], b"", "standard input: holds no query"),
        (["-"], b"\xff\x00\x80", "standard input: is not text"),
        (["--file", "missing.cypher"], b"", "missing.cypher: No such file"),
        (["RETURN \x1b"], b"", "line 1, column 8: expected a value, but found \\x1b"),
    ],
)
def test_bad_input_gets_one_line(small, arguments, stdin, message):
    result = run("query", *arguments, "--atlas", small.folder, input=stdin)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr


def test_the_environment_alone_names_no_server(small):
    result = run("query", "RETURN 1 AS x", "--atlas", small.folder, "--format", "csv", env={"NEO4J_URI": "unusable"})
    assert result.stdout.split() == ["x", "1"]


def test_schema(small):
    rows = {row["name"]: row for row in json.loads(run("schema", "--atlas", small.folder, "--format", "json").stdout)}
    assert (rows["Paper"]["count"], rows["Paper"]["properties"]["year"]) == (3, "integer")
    assert (rows["REPORTS"]["count"], rows["REPORTS"]["from"], rows["REPORTS"]["to"]) == (1, ["Paper"], ["Result"])
    assert "Paper, any entity" in run("schema", "--atlas", small.folder).stdout


def test_the_prompt_reads_whole_queries_and_outlives_errors(monkeypatch, capsys):
    typed = iter(["RETURN ';", "", "';", "bad;", "stop;", "RETURN 2", "", ":schema", ":quit", "RETURN 3;"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    seen = []

    def ask(text):
        if error := {"bad;": AtlasError("no"), "stop;": KeyboardInterrupt()}.get(text):
            raise error
        seen.append(text)

    converse(ask, lambda: seen.append("schema"), None)
    assert seen == ["RETURN ';\n\n';", "RETURN 2\n", "schema"]
    assert "error: no" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_the_prompt_remembers_the_last_session(small):
    import pty

    pytest.importorskip("readline")
    for keys in (b"RETURN 6 * 7;\n:quit\n", b"\x10\x10\n:quit\n"):  # Ctrl-P steps back
        keyboard, terminal = pty.openpty()
        command = [sys.executable, "-m", "paperatlas", "query", "--atlas", small.folder]
        with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal) as process:
            os.close(terminal)
            shown = b""
            for line in keys.splitlines(keepends=True):
                prompts = shown.count(b"cypher> ")
                while shown.count(b"cypher> ") == prompts:
                    shown += os.read(keyboard, 4096)
                os.write(keyboard, line)
            assert process.wait(30) == 0
        os.close(keyboard)
        assert b"42" in shown


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_command_leaves_no_engine_and_no_traceback(small, how):
    small.query("RETURN 1")
    command = [sys.executable, "-m", "paperatlas", "query", ENDLESS, "--atlas", small.folder]
    with psutil.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        while not (engines := [child for child in process.children() if child.cpu_times().user > 0.5]):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(getattr(signal, how))
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    deadline = time.monotonic() + 30
    with suppress(psutil.NoSuchProcess):
        while engines[0].status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)
