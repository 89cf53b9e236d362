from pathlib import Path

from decisis_local.generate.files import generated_files

for path, text in generated_files(Path.cwd()).items():
    path.write_text(text, encoding="utf-8")
