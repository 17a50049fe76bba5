"""The same small story, written in each format."""

import csv
import gzip
import io
import json
import tarfile
import zipfile
from html import escape

# Word, lemma, and the tags of Penn, CLAWS5, CLAWS7, Brown and UPOS.
_ROWS = """The the DT AT0 AT at DET|chef chef NN NN1 NN1 nn NOUN|put put VBD VVD VVD vbd VERB
|three three CD CRD MC cd NUM|onions onion NNS NN2 NN2 nns NOUN|in in IN PRP II in ADP
|the the DT AT0 AT at DET|soup soup NN NN1 NN1 nn NOUN|. . . PUN . . PUNCT

A a DT AT0 AT1 at DET|sailor sailor NN NN1 NN1 nn NOUN|gave give VBD VVD VVD vbd VERB
|the the DT AT0 AT at DET|geese goose NNS NN2 NN2 nns NOUN|to to IN PRP II in ADP
|his his PRP$ DPS APPGE pp$ PRON|sister sister NN NN1 NN1 nn NOUN|. . . PUN . . PUNCT"""
TAGGED = [[row.split() for row in sentence.split("|")] for sentence in _ROWS.split("\n\n")]
PENN, CLAWS5, CLAWS7, BROWN, UPOS = range(2, 7)
SENTENCES = [" ".join(row[0] for row in sentence) for sentence in TAGGED]
PROSE = [sentence.replace(" .", ".") for sentence in SENTENCES]
NOUNS = dict.fromkeys(["chef", "onion", "soup", "sailor", "goose", "sister"], 1)


def tokens(template, between, around="{}\n"):
    """`template` is filled with each token's row."""
    return "".join(around.format(between.join(template.format(*t) for t in s)) for s in TAGGED)


def table(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def token_rows(documents=1):
    return [
        [f"d{d}", s, PROSE[s], t, row[0], row[1], row[UPOS], row[PENN]]
        for d in range(documents)
        for s, sentence in enumerate(TAGGED)
        for t, row in enumerate(sentence, 1)
    ]


UDPIPE = ["doc_id", "sentence_id", "sentence", "token_id", "token", "lemma", "upos", "xpos"]


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def paragraphs(texts=PROSE, name="p"):
    return "".join(f"<{name}>{escape(text)}</{name}>\n" for text in texts)


def tei(body, root="TEI"):
    header = "<fileDesc><titleStmt><title>A title</title></titleStmt></fileDesc><p>A licence</p>"
    text = "wtext" if root == "bncDoc" else "text"
    body = f'<{text} type="tale">{body}</{text}>'
    return f'<{root} xml:id="T1"><teiHeader>{header}</teiHeader>{body}</{root}>'


def bnc(copies=1):
    return tei(tokens('<w c5="{3}" hw="{1}">{0} </w>', "", '<s n="1">{}</s>\n') * copies, "bncDoc")


def page(texts=PROSE):
    menu = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "News", "Shop"))
    return (
        "<!doctype html><html lang=en><title>A title</title><style>p {margin: 0}</style>"
        f"<script>var width = 1</script><nav><ul>{menu}</ul></nav><main>{paragraphs(texts)}</main>"
        "<footer>Copyright and privacy policy</footer>"
    )


def warc(*records):
    """Each record is its type, its content type and its content."""
    return b"".join(
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: http://example.org/{number}\r\n"
        f"WARC-Record-ID: <urn:{number}>\r\nWARC-Date: 2020-01-01T00:00:00Z\r\n"
        f"Content-Type: {media}\r\nContent-Length: {len(content)}\r\n\r\n".encode()
        + content
        + b"\r\n\r\n"
        for number, (kind, media, content) in enumerate(records)
    )


def wet(texts=PROSE):
    return warc(*(("conversion", "text/plain", text.encode()) for text in texts))


def response(content, status="200 OK", media="text/html", packed=False):
    head = f"HTTP/1.1 {status}\r\nContent-Type: {media}\r\n" + "Content-Encoding: gzip\r\n" * packed
    body = gzip.compress(content) if packed else content
    return "response", "application/http; msgtype=response", f"{head}\r\n".encode() + body


def _encoded(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, mode="w"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(_encoded(content))
            archive.addfile(member, io.BytesIO(_encoded(content)))
    return data.getvalue()


def docx(body):
    xml = f'<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": xml})


def pdf(pages):
    """Each page is a list of lines."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for lines in pages:
        text = "BT /F 12 Tf 72 720 Td 14 TL " + "".join(f"({line}) Tj T* " for line in lines) + "ET"
        objects.append(f"<</Length {len(text)}>>\nstream\n{text}\nendstream")
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects)} 0 R>>"
        )
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()
