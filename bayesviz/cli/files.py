"""Writes a set of files in such a way that a failure, such as a full disk, leaves the old files as they were."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from secrets import token_hex

from bayesviz.errors import InputError
from bayesviz.language.messages import say


def write_files(files: Mapping[Path, str | bytes], force: bool, old_files: Iterable[Path] = ()) -> None:
    """Write the files under temporary names, and rename them once all are complete.

    The `old_files` that are not replaced are then deleted. Without `force`, nothing is overwritten or deleted.
    """
    outdated = [path for path in old_files if path not in files]
    if not force and (existing := next((path for path in (*files, *outdated) if path.exists()), None)):
        raise InputError(say("{path} exists already, so nothing was written. Add --force to overwrite.", path=existing))
    temporaries: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            target = path.resolve()  # Writing to the target of a symbolic link preserves the link.
            target.parent.mkdir(parents=True, exist_ok=True)
            temporaries[target] = target.with_name(f".bayesviz-{token_hex(6)}")
            temporaries[target].write_bytes(content if isinstance(content, bytes) else content.encode(errors="replace"))
            if target.exists():
                shutil.copymode(target, temporaries[target])
        for target, temporary in temporaries.items():
            temporary.replace(target)
    finally:
        for temporary in temporaries.values():
            temporary.unlink(missing_ok=True)
    for path in outdated:
        path.unlink()
