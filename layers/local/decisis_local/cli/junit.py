"""A check as a JUnit report, which CI systems can show."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from decisis.core.compare.acceptance import Case
from decisis.core.verdicts import Subject
from decisis_local.cli.terminal import plain


def junit_report(app: str, answers: Sequence[tuple[Case, Subject | None]], failure: str | None) -> bytes:
    """A test for each case, and one for the check as a whole, which fails with `failure`."""
    suite = Element("testsuite", name=_safe(app))
    whole = SubElement(suite, "testcase", classname=_safe(app), name="check")
    if failure:
        SubElement(whole, "failure", message=_safe(failure))
    for number, (case, subject) in enumerate(answers):
        name = case.label(number)
        test = SubElement(suite, "testcase", classname=_safe(app), name=_safe(name))
        if subject is None:
            SubElement(test, "skipped", message="The data does not hold it.")
        elif not case.is_met_by(subject):
            message = "Expected {}; decided {}.".format(*case.mismatch_with(subject).in_words())
            # A mismatch within the tolerance must not turn the build red.
            kind = "failure" if failure else "skipped"
            SubElement(test, kind, message=_safe(message)).text = _safe(case.note or "")
    for attribute, path in (("tests", "testcase"), ("failures", "*/failure"), ("skipped", "*/skipped")):
        suite.set(attribute, str(len(suite.findall(path))))
    report: bytes = tostring(suite, encoding="utf-8", xml_declaration=True)
    return report


def _safe(text: str) -> str:
    """XML cannot hold control characters."""
    return plain(text).plain
