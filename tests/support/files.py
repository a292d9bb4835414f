"""Small files of the binary formats, made from their parts."""

import io
import zipfile

import openpyxl

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_DUBLIN_CORE = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'
_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_DRAWING = 'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'
_SLIDES = 'xmlns="http://schemas.openxmlformats.org/presentationml/2006/main"'
_CORE = f"""<coreProperties {_DUBLIN_CORE} xmlns:t="http://purl.org/dc/terms/">
<dc:title>Tides</dc:title><dc:creator>The sea desk</dc:creator>
<t:created>2024-03-02T10:00:00Z</t:created></coreProperties>"""


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _links(*links):
    each = (
        f'<Relationship Id="r{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(links)
    )
    return f"<Relationships>{''.join(each)}</Relationships>"


def _office(main, parts):
    links = _links(("officeDocument", main), ("core-properties", "/docProps/core.xml"))
    return zipped({"_rels/.rels": links, "docProps/core.xml": _CORE, **parts})


def word_paragraph(text, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'


def docx(body, notes="", prolog=""):
    """The style "1" is a heading, as in a Russian copy of Word."""
    style = '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>'
    parts = {
        "word/document.xml": f"{prolog}<w:document {_WORD}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": _links(("styles", "styles.xml"), ("footnotes", "n.xml")),
        "word/styles.xml": f"<w:styles {_WORD}>{style}</w:styles>",
        "word/n.xml": f"<w:footnotes {_WORD}>{notes}</w:footnotes>",
    }
    return _office("word/document.xml", parts)


def pptx(slides):
    """Each slide is a title and a note. They are stored in the reverse of their order."""
    links = [("slide", f"slides/{number}.xml") for number in range(len(slides))]
    order = "".join(f'<sldId id="9" r:id="r{number}"/>' for number in reversed(range(len(slides))))
    parts = {
        "ppt/main.xml": f'<presentation {_SLIDES} xmlns:r="{_RELATIONS}">'
        f"<sldIdLst>{order}</sldIdLst></presentation>",
        "ppt/_rels/main.xml.rels": _links(*links),
    }
    shape = f'<sld {_SLIDES} {_DRAWING}><sp><ph type="title"/><a:p><a:t>{{}}</a:t></a:p></sp></sld>'
    for number, (title, note) in enumerate(reversed(slides)):
        parts[f"ppt/slides/{number}.xml"] = shape.format(title)
        parts[f"ppt/slides/_rels/{number}.xml.rels"] = _links(("notesSlide", f"../{number}.xml"))
        parts[f"ppt/{number}.xml"] = shape.format(note)
    return _office("ppt/main.xml", parts)


def odt(body, manifest=""):
    meta = f"""<meta {_DUBLIN_CORE}><dc:title>Tides</dc:title><dc:creator>An editor</dc:creator>
    <initial-creator>The sea desk</initial-creator>
    <creation-date>2024-03-02</creation-date></meta>"""
    space = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
    return zipped(
        {
            "content.xml": f'<document xmlns="{space}"><body>{body}</body></document>',
            "meta.xml": meta,
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
        }
    )


def epub(chapters, encrypted=""):
    """A chapter that is None is listed but absent."""
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{n}" href="part%20{n}.xhtml"/>' for n in reversed(numbers))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    book = f"""<package {_DUBLIN_CORE}><dc:title>Tides</dc:title><dc:date>2024-03-02</dc:date>
    <dc:creator>The sea desk</dc:creator>{items}{spine}</package>"""
    page = '<?xml version="1.0" encoding="utf-8"?><html><head><title/></head><body>{}</body></html>'
    return zipped(
        {
            "META-INF/container.xml": '<c><rootfile full-path="book/b.opf"/></c>',
            "META-INF/encryption.xml": f'<e><CipherReference URI="{encrypted}"/></e>',
            "book/b.opf": book,
            **{f"book/part {n}.xhtml": page.format(x) for n, x in enumerate(chapters) if x},
        }
    )


def xlsx(hidden=(), **sheets):
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(buffer)
    return buffer.getvalue()


def pdf(*pages, info="", trailer="", bookmarks=()):
    """A page is a text or a list of columns. Readers rebuild the table of offsets that it lacks."""
    objects = [f"<<{info}>>"]
    for page in pages:
        drawing = " ".join(
            f"BT /F 9 Tf 11 TL {20 + 300 * number} 780 Td ("
            + column.replace("\n", ") Tj T* (")
            + ") Tj ET"
            for number, column in enumerate([page] if isinstance(page, str) else page)
            if column
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 4} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(drawing)}>> stream\n{drawing}\nendstream",
        ]
    first = len(objects) + 3
    for number, (title, page) in enumerate(bookmarks, first + 1):
        objects.append(f"<</Title({title})/Dest[{4 + 2 * page} 0 R/Fit]/Next {number} 0 R>>")
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects[:0] = [
        f"<</Type/Catalog/Pages 2 0 R/Outlines<</First {first} 0 R>>>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
    ]
    body = "".join(f"{number} 0 obj {each} endobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R/Info 3 0 R{trailer}>>\n%%EOF".encode()
