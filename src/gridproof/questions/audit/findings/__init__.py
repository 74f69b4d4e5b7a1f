"""What an audit finds."""

from gridproof.questions.audit.findings.doubts import Candidates, Repair, Rework, Reworks
from gridproof.questions.audit.findings.faults import Broken, Change, Clash, Slip, Slips
from gridproof.questions.audit.findings.finding import Finding, cells_of
from gridproof.questions.audit.findings.spares import Merge, Merges, Redundant, Removable

__all__ = [
    "Broken",
    "Candidates",
    "Change",
    "Clash",
    "Finding",
    "Merge",
    "Merges",
    "Redundant",
    "Removable",
    "Repair",
    "Rework",
    "Reworks",
    "Slip",
    "Slips",
    "cells_of",
]
