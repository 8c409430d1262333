"""The installed versions of Slopewalk and its dependencies, for a build server to reproduce."""

import json
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, distribution
from itertools import product
from urllib.parse import urlsplit

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

BUILD_SERVER_MARKERS = {
    "os_name": "posix",
    "sys_platform": "linux",
    "platform_system": "Linux",
    "platform_machine": "x86_64",
}


@dataclass(frozen=True)
class Installation:
    """Where this copy of Slopewalk came from, by the record that pip keeps (PEP 610)."""

    version: str
    commit: str | None
    requirement: str | None  # None unless it has a public URL.

    @classmethod
    def from_environment(cls) -> Installation:
        package = distribution("slopewalk")
        return cls.from_direct_url(package.version, package.read_text("direct_url.json") or "{}")

    @classmethod
    def from_direct_url(cls, version: str, direct_url_json: str) -> Installation:
        origin = json.loads(direct_url_json)
        commit = origin.get("vcs_info", {}).get("commit_id")
        url = urlsplit(origin.get("url", ""))
        # A build server cannot use a local path, and a URL's query may contain a secret token.
        if url.scheme != "https" or url.query:
            return cls(version, commit, None)
        public_url = url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()
        if commit:
            return cls(version, commit, f"{origin['vcs_info']['vcs']}+{public_url}@{commit}")
        digest = origin.get("archive_info", {}).get("hashes", {}).get("sha256")
        return cls(version, None, f"{public_url}#sha256={digest}" if digest else public_url)


def list_pinned_requirements() -> list[str]:
    """The version installed here of each package that Slopewalk needs on the build server."""
    versions: dict[str, Version] = {}
    seen, pending = set(), [("slopewalk", "")]
    while pending:
        if (dependency := pending.pop()) in seen:
            continue
        seen.add(dependency)
        name, extra = dependency
        try:
            package = distribution(name)
        except PackageNotFoundError:  # Only Linux needs it.
            continue
        versions[name] = Version(package.version)
        environment = BUILD_SERVER_MARKERS | {"extra": extra}
        for requirement in map(Requirement, package.requires or ()):
            if not requirement.marker or requirement.marker.evaluate(environment):
                pending += product([canonicalize_name(requirement.name)], ("", *requirement.extras))
    del versions["slopewalk"]
    # A package index has neither development builds nor local ones, such as 2.1.0+mkl.
    released = {name: version for name, version in versions.items() if not version.is_devrelease}
    return [f"{name}=={released[name].public}" for name in sorted(released)]
