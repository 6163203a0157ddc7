/* A stand-in for Windows' own icuuc.dll, which Qt imports and Wine lacks. It goes into the Wine prefix and is never
   shipped. It offers no converters, so Qt keeps to its built-in UTF and Latin-1 codecs. */
#define X __declspec(dllexport)
X void *ucnv_open(const char *n, int *err) { if (err) *err = 4; /* U_FILE_ACCESS_ERROR */ return 0; }
#define Z(f) X void *f(void) { return 0; }
Z(ucnv_close) Z(ucnv_reset) Z(ucnv_getMaxCharSize) Z(ucnv_getName)
Z(UCNV_FROM_U_CALLBACK_SUBSTITUTE) Z(UCNV_TO_U_CALLBACK_SUBSTITUTE)
Z(ucnv_getToUCallBack) Z(ucnv_getFromUCallBack) Z(ucnv_setToUCallBack) Z(ucnv_setFromUCallBack)
Z(ucnv_cbToUWriteUChars) Z(ucnv_cbFromUWriteUChars) Z(ucnv_toUnicode) Z(ucnv_fromUnicode)
Z(ucnv_toUCountPending) Z(ucnv_fromUCountPending) Z(ucnv_getStandardName)
Z(ucnv_getAvailableName) Z(ucnv_countAvailable)
