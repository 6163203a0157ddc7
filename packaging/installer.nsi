; The Windows installer. build_app.py copies it to dist/, with NAME, VERSION and the like defined above this line.
; It installs for the present user, so it needs no administrator. It never touches campaigns, backups or preferences.

; Debian's NSIS can make a 64-bit installer, which is the only kind that a 64-bit Wine runs.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Unicode true
!endif
SetCompressor /SOLID lzma
ManifestDPIAware true
RequestExecutionLevel user

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define PROGRAM "$INSTDIR\${NAME}.exe"
!define CLASSES "Software\Classes"
!define TYPE "STOCSDesktop.Campaign"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"

Name "${NAME}"
Caption "${NAME} ${VERSION}"
BrandingText " "
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON app.ico
!define MUI_UNICON app.ico
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, and lets ${SUFFIX} files open with a double click.$\r$\n$\r$\nAn earlier version is replaced. Your campaigns and preferences are kept."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows will not delete a running program, so this stops before any of its libraries have gone.
!macro RemoveProgram
    ${If} ${FileExists} "${PROGRAM}"
        ${Do}
            Delete "${PROGRAM}"
            ${IfNot} ${FileExists} "${PROGRAM}"
                ${Break}
            ${EndIf}
            ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "${NAME} is running. Close it first." /SD IDCANCEL IDRETRY`
                Abort
            ${EndIf}
        ${Loop}
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_OK|MB_ICONSTOP "${NAME} needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${NAME}\*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" "${TYPE}"
    WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${DOCUMENT_NAME}"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"  ; only if empty: someone may have kept a campaign there
    Delete "$SMPROGRAMS\${NAME}.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
    ${If} $0 == "${TYPE}"
        DeleteRegKey HKCU "${CLASSES}\${SUFFIX}"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${TYPE}"
    DeleteRegKey HKCU "${LISTING}"
    ${RefreshShellIcons}
SectionEnd
