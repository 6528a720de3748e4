"""The npm tarball, installed in a new project."""

import re
import subprocess


def test_it_installs_offline_and_runs_the_example_in_its_readme(file, tmp_path):
    (tmp_path / "package.json").write_text('{ "type": "module" }')
    subprocess.run(["npm", "install", "--offline", "--no-audit", file], cwd=tmp_path, check=True)
    installed = tmp_path / "node_modules/pentachess"
    (tmp_path / "example.js").write_text(re.search(r"```js\n([^`]*)```", (installed / "README.md").read_text())[1])
    assert re.search(r"1\. b3 \S+ \*", subprocess.check_output(["node", "example.js"], cwd=tmp_path, text=True))
    assert (installed / "LICENSE").is_file()
    assert "\nwasm-bindgen " in (installed / "LICENSE.third-party.txt").read_text()
