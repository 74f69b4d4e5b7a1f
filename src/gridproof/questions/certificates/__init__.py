"""Certificates: a solution, and a proof that there is no other, that anyone can check."""

from gridproof.questions.certificates.proving import Certificate, prove
from gridproof.questions.certificates.verifying import Verification, verify

__all__ = ["Certificate", "Verification", "prove", "verify"]
