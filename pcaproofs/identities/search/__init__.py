"""The search for proofs. A fault here can lose a proof, but the kernel will not let it make a false one."""
