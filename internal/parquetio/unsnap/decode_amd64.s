//go:build !purego

#include "go_asm.h"
#include "textflag.h"

//	SI  the element      AX  its tag        R8   dst       R10  last SI allowed
//	DI  where it goes    R9  the tables     R11  last DI allowed

// MEASURE puts the length in CX, the offset less one in DX, and in BX the byte
// after the one that a copy starts from. An offset of zero wraps, and so is too far.
#define MEASURE \
	MOVBLZX tables_length(R9)(AX*1), CX; \
	MOVL    1(SI), DX; \
	ANDL    tables_mask(R9)(AX*4), DX; \
	ADDL    tables_high(R9)(AX*4), DX; \
	MOVQ    DI, BX; \
	SUBQ    DX, BX; \
	CMPQ    BX, R8; \
	JLE     done

// ADVANCE goes on to the next element, and points BX into a literal. An element
// takes as long as finding the next one's tag, so that is loaded from every place
// where it could be, and the kind then selects among them.
#define ADVANCE \
	MOVL    AX, R12; \
	SHRL    $2, R12; \
	MOVL    AX, R13; \
	ANDL    $3, R13; \
	MOVBLZX 2(SI)(R12*1), R12; \
	MOVBLZX tables_advance(R9)(AX*1), R14; \
	MOVBLZX 1(SI)(R13*1), AX; \
	LEAQ    2(SI), DX; \
	CMOVQEQ DX, BX; \
	CMOVLEQ R12, AX; \
	MOVBLZX 5(SI), R12; \
	CMPL    R13, $const_copy4; \
	CMOVLEQ R12, AX; \
	ADDQ    R14, SI

// SHORT decodes an element of up to 16 bytes. What it moves past the length is
// overwritten by the elements that follow.
#define SHORT \
	MEASURE; \
	CMPL    CX, $16; \
	JGT     long; \
	CMPL    DX, R15; \
	CMOVLHI R15, DX; \
	ADDL    DX, DX; \
	VMOVDQU tables_repeat(R9)(DX*8), X1; \
	ADVANCE; \
	VMOVDQU -1(BX), X0; \
	VPSHUFB X1, X0, X0; \
	VMOVDQU X0, (DI); \
	ADDQ    CX, DI

// func decodeEasy(dst, src []byte, d, s int, t *tables) (newD, newS int)
TEXT ·decodeEasy(SB), NOSPLIT, $0-88
	MOVQ    dst_base+0(FP), R8
	MOVQ    dst_len+8(FP), R11
	LEAQ    -const_margin(R8)(R11*1), R11
	MOVQ    src_base+24(FP), SI
	MOVQ    src_len+32(FP), R10
	LEAQ    -const_margin(SI)(R10*1), R10
	MOVQ    d+48(FP), DI
	ADDQ    R8, DI
	ADDQ    s+56(FP), SI
	MOVQ    t+64(FP), R9
	MOVL    $15, R15
	MOVBLZX (SI), AX
	PCALIGN $64

next:
	CMPQ SI, R10
	JGT  done
	CMPQ DI, R11
	JGT  done
	SHORT
	SHORT
	SHORT
	SHORT
	JMP  next

long:
	LEAL    1(DX), R12
	CMPL    R12, CX
	JLT     done
	ADVANCE
	VMOVDQU -1(BX), X0
	VMOVDQU 15(BX), X1
	VMOVDQU 31(BX), X2
	VMOVDQU 47(BX), X3
	VMOVDQU X0, (DI)
	VMOVDQU X1, 16(DI)
	VMOVDQU X2, 32(DI)
	VMOVDQU X3, 48(DI)
	ADDQ    CX, DI
	JMP     next

done:
	SUBQ R8, DI
	MOVQ DI, newD+72(FP)
	SUBQ src_base+24(FP), SI
	MOVQ SI, newS+80(FP)
	RET
