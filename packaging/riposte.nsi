; The Windows installer. It needs no administrator, and removing Riposte leaves the user's data folder alone.
; packaging/windows defines VERSION, NUMBERS, FILES, ICON and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

Name "Riposte"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Riposte"

VIProductVersion "${NUMBERS}"
VIAddVersionKey ProductName "Riposte"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "Riposte's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Riposte developers. MIT or Apache 2.0 licence."

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Riposte ${VERSION} for you alone, and adds it to the Start menu.$\r$\n$\r$\nIf an earlier Riposte is open, close it first. Your roster and your encounters are kept."
!define MUI_FINISHPAGE_RUN "$INSTDIR\riposte-window.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Riposte"

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Riposte.lnk" "$INSTDIR\riposte-window.exe"
  WriteRegStr HKCU "${LISTING}" DisplayName "Riposte"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\riposte-window.exe"
  WriteRegStr HKCU "${LISTING}" Publisher "The Riposte developers"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

; Files are removed by name, so that an encounter saved among them stays.
Section Uninstall
  ClearErrors
  Delete "$INSTDIR\riposte-window.exe"
  Delete "$INSTDIR\riposte.exe"
  IfErrors 0 +3
    MessageBox MB_ICONSTOP "Riposte is still open. Close it, and try again." /SD IDOK
    Abort
  Delete "$INSTDIR\README.md"
  Delete "$INSTDIR\CHANGELOG.md"
  Delete "$INSTDIR\LICENSE-*"
  Delete "$INSTDIR\NOTICES*"
  Delete "$INSTDIR\docs\images\*.png"
  Delete "$INSTDIR\docs\*.md"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR\docs\images"
  RMDir "$INSTDIR\docs"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Riposte.lnk"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
