"""Writes a set of files in such a way that a failure, such as a full disk, leaves the old files as they were."""

import shutil
from collections.abc import Collection, Mapping
from pathlib import Path
from secrets import token_hex


def write_all(files: Mapping[Path, str | bytes], outdated: Collection[Path] = ()) -> None:
    """Write each file under a temporary name, rename them once all are complete, and then delete the outdated files."""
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
