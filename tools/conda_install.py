"""Install a program from conda-forge without root: conda_install.py PACKAGE FOLDER."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main(package: str, folder: str) -> None:
    records = await solve(["conda-forge"], [package], virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
