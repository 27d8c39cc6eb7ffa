"""Runs routines of 32-bit PE files in Unicorn. Reads a JSON job on stdin and prints each call's result."""
import base64
import json
import struct
import sys

from unicorn import UC_ARCH_X86, UC_HOOK_MEM_READ, UC_MODE_32, Uc, UcError, x86_const

STACK, HEAP, SIZE, RETURN = 0x100000, 0x200000, 0x20000, 0x300000
REGISTERS = {
    name: getattr(x86_const, "UC_X86_REG_" + name.upper())
    for name in "eax ecx edx ebx esp ebp esi edi eip fpsw".split()
}


def load(machine, file):
    """Maps the sections as Windows does, the slack after each included."""
    (pe,) = struct.unpack_from("<I", file, 0x3C)
    count, optional_size = struct.unpack_from("<H12xH", file, pe + 6)
    base, size = struct.unpack_from("<I24xI", file, pe + 52)
    machine.mem_map(base, size)
    for index in range(count):
        address, raw_size, offset = struct.unpack_from("<3I", file, pe + 36 + optional_size + 40 * index)
        machine.mem_write(base + address, file[offset : offset + raw_size])


def dwords(values):
    return struct.pack(f"<{len(values)}I", *values)


def run(file, call):
    machine = Uc(UC_ARCH_X86, UC_MODE_32)
    load(machine, file)
    for start in (STACK, HEAP, RETURN):
        machine.mem_map(start, SIZE)
    top = STACK + SIZE // 2
    machine.mem_write(top, dwords([RETURN, *call.get("args", [])]))
    for address, values in call.get("write", {}).items():
        machine.mem_write(int(address), dwords(values))
    machine.reg_write(x86_const.UC_X86_REG_FPCW, 0x27F)
    for name, value in {"esp": top, **call.get("registers", {})}.items():
        machine.reg_write(REGISTERS[name], value)

    # Without a hook on reads, Unicorn gives the start of the block that faulted and not the instruction.
    machine.hook_add(UC_HOOK_MEM_READ, lambda *_: None, begin=0, end=0xFFF)
    faulted = False
    try:
        machine.emu_start(call["at"], RETURN, timeout=10_000_000)
    except UcError:
        faulted = True
    result = {name: machine.reg_read(register) for name, register in REGISTERS.items()}
    if not faulted and result["eip"] != RETURN:
        sys.exit("The routine did not end.")
    address, count = call.get("read", [HEAP, 0])
    return {
        **result,
        "faultAt": result["eip"] if faulted else None,
        # Returned, with the stack and the x87 stack as they were.
        "isBalanced": not faulted and result["esp"] == top + 4 and result["fpsw"] & 0x3840 == 0,
        "memory": struct.unpack(f"<{count}I", machine.mem_read(address, 4 * count)) if count else [],
    }


job = json.load(sys.stdin)
programs = [base64.b64decode(file) for file in job["files"]]
print(json.dumps([[run(program, call) for call in job["calls"]] for program in programs]))
