// Takes the place of JBIG-KIT, which Debian's libtiff links. Its licence is the GPL, which would
// then cover the static program and the wheel. The TIFF reader refuses that compression, so nothing
// calls these.
#include <cstdlib>

extern "C" {
void jbg_dec_free() { std::abort(); }
void jbg_dec_getimage() { std::abort(); }
void jbg_dec_getsize() { std::abort(); }
void jbg_dec_in() { std::abort(); }
void jbg_dec_init() { std::abort(); }
void jbg_enc_free() { std::abort(); }
void jbg_enc_init() { std::abort(); }
void jbg_enc_out() { std::abort(); }
void jbg_newlen() { std::abort(); }
void jbg_strerror() { std::abort(); }
}
