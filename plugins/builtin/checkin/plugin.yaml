api_version: 1
id: checkin
name: Check-ins
version: 1.0.0
entry: checkin:Init
permissions: []
