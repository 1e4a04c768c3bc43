"""Joining Typst's PDFs into one that is still PDF/UA-1, holding only one of them in memory.

A general library drops the tags when it joins pages, and keeps every object until the end. This
relies instead on how Typst writes a file: one table of offsets, no compressed objects, flat trees,
and no line break within a string. Each PDF's objects are renumbered and written out at once. Only
the few that a file has one of are held back, to be merged (ISO 32000-1, 7.5 and 14.7).
"""

import re
from collections.abc import Iterable
from enum import IntEnum, auto
from html import escape
from itertools import pairwise
from typing import BinaryIO

_END = b"\nendobj\n"
_STREAM = b"\nstream\n"
_METADATA = """<?xpacket begin="\N{ZERO WIDTH NO-BREAK SPACE}" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<pdfuaid:part>1</pdfuaid:part>
</rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="r"?>"""


class _Only(IntEnum):
    """The objects that a file has one of, by their numbers in the joined file."""

    CATALOGUE = auto()
    INFO = auto()
    METADATA = auto()
    PAGES = auto()
    BOOKMARKS = auto()
    TAG_ROOT = auto()
    DOCUMENT_TAG = auto()


def join(pdfs: Iterable[bytes], file: BinaryIO, *, title: str, fresh_leaves: bool = False) -> None:
    """Write the PDFs as one, with their tags and bookmarks. They may have no links.

    With ``fresh_leaves``, each starts on an odd page.
    """
    joined = _Joined(file)
    for pdf in pdfs:
        if fresh_leaves:
            joined.finish_leaf()
        joined.add(pdf)
    joined.finish(title)


class _Joined:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._position = file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")
        self._offsets = [0] * (1 + len(_Only))  # by number; there is no object 0
        self._first: dict[int, bytes] = {}  # the first PDF's objects of _Only
        self._page_size = b""
        self._pages: list[bytes] = []
        self._bookmarks: dict[int, bytes] = {}
        self._tags: list[bytes] = []
        self._tags_by_page: list[bytes] = []
        self._tags_by_id: list[bytes] = []

    def add(self, pdf: bytes) -> None:
        heads, streams = _objects(pdf)
        only = _only_objects(pdf, heads)
        numbers = {old: only.get(old) or self._new_number() for old in heads}
        text = _renumbered(_END.join(heads.values()), numbers)
        text = _with_own_keys(text, pages_before=len(self._pages))
        objects = dict(zip(numbers.values(), text.split(_END), strict=True))
        self._collect(objects)
        for old, number in numbers.items():
            if old not in only and number not in self._bookmarks:
                self._write(number, objects[number] + streams[old])

    def finish_leaf(self) -> None:
        if len(self._pages) % 2:
            number = self._new_number()
            page = b"<</Type/Page/Parent %d 0 R/Resources<<>>/MediaBox[%b]>>"
            self._write(number, page % (_Only.PAGES, self._page_size))
            self._pages.append(b"%d 0 R" % number)

    def finish(self, title: str) -> None:
        self._write(_Only.CATALOGUE, self._first[_Only.CATALOGUE])
        pages = b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(self._pages), b" ".join(self._pages))
        self._write(_Only.PAGES, pages)
        self._write_title(title)
        self._write_bookmarks()
        self._write_tag_roots()
        self._file.write(b"xref\n0 %d\n0000000000 65535 f \n" % len(self._offsets))
        self._file.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets[1:])
        self._file.write(
            b"trailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\nstartxref\n%d\n%%%%EOF\n"
            % (len(self._offsets), _Only.CATALOGUE, _Only.INFO, self._position)
        )

    def _collect(self, objects: dict[int, bytes]) -> None:
        """Keep what one PDF adds to the lists of the whole."""
        self._first = self._first or {number: objects[number] for number in _Only}
        for key, tags in re.findall(rb"(\d+) (\d+ 0 R)", _array(b"Nums", objects[_Only.TAG_ROOT])):
            self._tags_by_page.append(b"%d %b" % (len(self._pages) + int(key), tags))
        pages = re.findall(rb"\d+ 0 R", _array(b"Kids", objects[_Only.PAGES]))
        self._pages += pages
        self._page_size = _array(b"MediaBox", objects[int(pages[-1].split()[0])])
        self._tags.append(_array(b"K", objects[_Only.DOCUMENT_TAG]))
        self._tags_by_id.append(_array(b"Names", objects[_Only.TAG_ROOT]))
        bookmark = _referred(b"First", objects[_Only.BOOKMARKS])
        while bookmark:
            self._bookmarks[bookmark] = objects[bookmark]
            bookmark = _referred(b"Next", objects[bookmark])

    def _write_title(self, title: str) -> None:
        self._write(_Only.INFO, b"<</Title<FEFF%b>>>" % title.encode("utf-16-be").hex().encode())
        packet = _METADATA.format(title=escape(title)).encode()
        head = b"<</Type/Metadata/Subtype/XML/Length %d>>" % len(packet)
        self._write(_Only.METADATA, head + _STREAM + packet + b"\nendstream")

    def _write_bookmarks(self) -> None:
        order = list(self._bookmarks)
        neighbours = dict.fromkeys(order, b"")
        for earlier, later in pairwise(order):
            neighbours[earlier] += b"/Next %d 0 R" % later
            neighbours[later] += b"/Prev %d 0 R" % earlier
        for number, bookmark in self._bookmarks.items():
            alone = re.sub(rb"/(Prev|Next) \d+ 0 R", b"", bookmark)
            self._write(number, alone.removesuffix(b">>") + neighbours[number] + b">>")
        root = b"<</Type/Outlines/First %d 0 R/Last %d 0 R/Count %d>>"
        self._write(_Only.BOOKMARKS, root % (order[0], order[-1], len(order)))

    def _write_tag_roots(self) -> None:
        document = b"<</Type/StructElem/S/Document/P %d 0 R/K[%b]>>"
        self._write(_Only.DOCUMENT_TAG, document % (_Only.TAG_ROOT, b" ".join(self._tags)))
        entries = [
            b"/Type/StructTreeRoot/K[%d 0 R]" % _Only.DOCUMENT_TAG,
            *re.findall(rb"/RoleMap<<.*?>>", self._first[_Only.TAG_ROOT]),
            b"/ParentTree<</Nums[%b]>>" % b" ".join(self._tags_by_page),
            b"/ParentTreeNextKey %d" % len(self._pages),
        ]
        if any(self._tags_by_id):
            entries.append(b"/IDTree<</Names[%b]>>" % b" ".join(self._tags_by_id))
        self._write(_Only.TAG_ROOT, b"<<%b>>" % b"".join(entries))

    def _new_number(self) -> int:
        self._offsets.append(0)
        return len(self._offsets) - 1

    def _write(self, number: int, body: bytes) -> None:
        self._offsets[number] = self._position
        self._position += self._file.write(b"%d 0 obj\n%b%b" % (number, body, _END))


def _objects(pdf: bytes) -> tuple[dict[int, bytes], dict[int, bytes]]:
    """Return, by number, each object's dictionary or array, and the stream that follows it."""
    table = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    starts = sorted(map(int, re.findall(rb"(\d{10}) 00000 n", pdf[table:])))
    heads, streams = {}, {}
    for start, end in pairwise([*starts, table]):
        number, _, body = pdf[start : pdf.rindex(_END, start, end)].partition(b" 0 obj\n")
        head, keyword, stream = body.partition(_STREAM)
        heads[int(number)] = _with_inert_strings(head) if b"(" in head else head
        streams[int(number)] = keyword + stream
    return heads, streams


def _only_objects(pdf: bytes, heads: dict[int, bytes]) -> dict[int, int]:
    """Return the new numbers of the objects that a file has one of, by their old ones."""
    trailer = pdf[pdf.rindex(b"trailer") :]
    catalogue = _referred(b"Root", trailer)
    tag_root = _referred(b"StructTreeRoot", heads[catalogue])
    return {
        catalogue: _Only.CATALOGUE,
        _referred(b"Info", trailer): _Only.INFO,
        _referred(b"Metadata", heads[catalogue]): _Only.METADATA,
        _referred(b"Pages", heads[catalogue]): _Only.PAGES,
        _referred(b"Outlines", heads[catalogue]): _Only.BOOKMARKS,
        tag_root: _Only.TAG_ROOT,
        int(_array(b"K", heads[tag_root]).split()[0]): _Only.DOCUMENT_TAG,
    }


def _with_inert_strings(head: bytes) -> bytes:
    """Write "/" and "R" in octal within strings, so that no title passes for a key or reference."""
    pieces = re.split(rb"(\\.|[()])", head)
    depth = 0  # brackets may nest within a string
    for index, piece in enumerate(pieces):
        depth += (piece == b"(") - (piece == b")")
        if depth:
            pieces[index] = piece.replace(b"/", rb"\057").replace(b"R", rb"\122")
    return b"".join(pieces)


def _renumbered(text: bytes, numbers: dict[int, int]) -> bytes:
    references = {b"%d 0 R" % old: b"%d 0 R" % new for old, new in numbers.items()}
    pieces = re.split(rb"(\d+ 0 R)", text)
    pieces[1::2] = map(references.__getitem__, pieces[1::2])
    return b"".join(pieces)


def _with_own_keys(text: bytes, pages_before: int) -> bytes:
    """Every PDF gives its tables' headings the same ids, and counts its pages' keys from 0."""
    prefix = b"(%06d" % pages_before  # padded, because the list of ids must stay sorted
    text = text.replace(b"/ID(", b"/ID" + prefix)
    text = re.sub(rb"/(Headers|Names)\[.*?\]", lambda ids: ids[0].replace(b"(", prefix), text)
    return re.sub(
        rb"/StructParents (\d+)",
        lambda key: b"/StructParents %d" % (pages_before + int(key[1])),
        text,
    )


def _array(key: bytes, head: bytes) -> bytes:
    """Return what stands between an array's brackets, or nothing if there is no such key."""
    return head.partition(b"/%b[" % key)[2].partition(b"]")[0]


def _referred(key: bytes, head: bytes) -> int:
    """Return the number of the object that a key refers to, or 0 if there is no such key."""
    found = re.search(rb"/%b (\d+) 0 R" % key, head)
    return int(found[1]) if found else 0
