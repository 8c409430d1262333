// On a file: URL, browsers ignore the download attribute of a link to another file and navigate to
// it, and scripts cannot read that file.

/** Keep the page open when one of its download links is followed.
 * @param {HTMLAnchorElement[]} links */
export function adaptLinksToFileProtocol(links) {
  const dataLinks = links.filter((link) => link.protocol === "data:");
  for (const link of links.filter(({ protocol }) => protocol === "file:")) {
    const embeddedCopy = dataLinks.find(({ download }) => download === link.download);
    if (embeddedCopy) link.href = embeddedCopy.href;
    else link.target = "_blank";
  }
}
