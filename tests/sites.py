"""Running a link's parts as ATO and TIO run them, with the interpreters of this machine."""

import os
import shlex
import subprocess

from bench import interpreter

# By our name for the language. $L is its program, $S the joined source, $O the options and $A the arguments.
COMPILED = "$L $O $S -o exe >&2 && ./exe $A"
COMMANDS = {
    **dict.fromkeys(["c", "cpp", "haskell", "rust"], COMPILED),
    **dict.fromkeys(["awk", "sed", "jq"], "$L $O -f $S $A"),
    **dict.fromkeys(["vyxal", "thunno2"], "$L $S $O $A"),
    "brainfuck": "tr -cd '][<>+.,-' <$S >$F/commands; $L -o $F/output $F/commands; cat $F/output",
    "go": "$L run $O $S $A",
    "jelly": "$L fun $S $A",
    "husk": 'cd "$(dirname "$(readlink -f $L)")"; $L -u $O -f $S $A',
    "charcoal": "$L --rawinputfile $F/input $O $S $A",
}
SUFFIXES = {"c": ".c", "cpp": ".cc", "haskell": ".hs", "go": ".go", "java": ".java"}


def run_on_site(snippet, language, folder):
    """What it prints. A runner of the link's own is given ATO's files, in the folder."""
    folder.mkdir()
    source = folder / f"code{SUFFIXES.get(language, '')}"
    source.write_bytes(b"\n".join(filter(None, [snippet.header, snippet.code, snippet.footer])))
    (folder / "input").write_bytes(snippet.input)
    for name, words in ("arguments", snippet.args), ("options", () if snippet.runner else snippet.options):
        (folder / name).write_text("".join(f"{word}\0" for word in words))
    command = COMMANDS.get(language, "$L $O $S $A").replace("$O", '"${options[@]}"').replace("$A", '"${arguments[@]}"')
    (folder / "default_runner").write_text(
        f"L={shlex.quote(interpreter(language))} S={source} F={folder}\n"
        "mapfile -d '' options <$F/options; mapfile -d '' arguments <$F/arguments\n"
        f"{{ {command}; }} <$F/input\n"
    )
    script = (snippet.runner or ". /ATO/default_runner").replace("/ATO", str(folder))
    environment = {**os.environ, "LANG": "C.UTF-8"}
    run = subprocess.run(["bash", "-c", script], cwd=folder, env=environment, capture_output=True, timeout=120)
    assert run.returncode == 0, run.stderr
    return run.stdout.decode()
