ptx_add_executable(ptx-fast-division ptx-fast-division.cpp LINK_LIBS PTXSyntax)
