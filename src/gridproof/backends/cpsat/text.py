"""A CP-SAT program in protobuf's text form, for other programs that read `CpModelProto`."""

from collections.abc import Sequence

from gridproof.backends.cpsat.program import Program
from gridproof.core.cells import cell_name


def program_text(program: Program, remarks: Sequence[str] = ()) -> str:
    for number, cell in zip(program.numbers, program.model.board.cells):
        number.name = cell_name(cell)
    if settings := " ".join(f"{name}:{value}" for name, value in program.parameters.items()):
        remarks = [*remarks, f"parameters {settings}"]
    return "".join(f"# {remark}\n" for remark in remarks) + str(program.cp.proto)
