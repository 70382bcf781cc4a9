; Inno Setup puts the Windows bundle in the Start menu and gives it its file types:
;   iscc /DVersion=2.0.0 distribution\installer.iss
[Setup]
AppName=Combat Tracker
AppVersion={#Version}
DefaultDirName={autopf}\Combat Tracker
PrivilegesRequired=lowest
ArchitecturesInstallIn64BitMode=x64compatible
DisableProgramGroupPage=yes
ChangesAssociations=yes
OutputDir=..\dist
OutputBaseFilename=combat-tracker-setup

[Files]
Source: "..\dist\combat-tracker\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Combat Tracker"; Filename: "{app}\Combat Tracker.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.encounter"; ValueType: string; ValueData: "CombatTracker.Fight"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.adventure"; ValueType: string; ValueData: "CombatTracker.Fight"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\CombatTracker.Fight"; ValueType: string; ValueData: "Combat Tracker file"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\CombatTracker.Fight\DefaultIcon"; ValueType: string; ValueData: "{app}\Combat Tracker.exe,0"
Root: HKA; Subkey: "Software\Classes\CombatTracker.Fight\shell\open\command"; ValueType: string; ValueData: """{app}\Combat Tracker.exe"" ""%1"""
